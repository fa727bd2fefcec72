"""What a model finds, as proposals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import ALIAS
from defext_allennlp.core.pairs import Pair
from defext_allennlp.glossary.proposers.proposal import MODEL, Proposal
from defext_allennlp.inference.linking import definition_pairs
from defext_allennlp.inference.pair_finder import PairFinder
from defext_allennlp.inference.predictor import DocumentPredictor

# A tagger decodes a definition from this probability up, and the pipeline's threshold then chooses.
CANDIDATE_THRESHOLD = 0.05

# A capital "A" before another capital is part of the name: "A Shares".
_HEADWORD = re.compile(r'(?:(?:[Tt]he|[Aa]n|a|A(?! [A-Z])) )?(?:["“‘](.+?)["”’]|(.+))', re.DOTALL)


def model_proposals(model: DocumentPredictor, passages: Sequence[Document]) -> list[list[Proposal]]:
    found = (
        model.find_pairs(passages)
        if isinstance(model, PairFinder)
        else [list(_tagged_pairs(tagged)) for tagged in model.predict_documents(passages)]
    )
    return [
        [_proposal(passage, pair) for pair in pairs]
        for passage, pairs in zip(passages, found, strict=True)
    ]


def _tagged_pairs(tagged: Document) -> Iterator[Pair]:
    """A tagger knows nothing of importance, so its score stands in."""
    spans = tagged.spans or ()
    for term, definition in definition_pairs(tagged):
        aliases = tuple(
            spans[link.source]
            for link in tagged.relations or ()
            if spans[link.target] == term and spans[link.source].label == ALIAS
        )
        score = tagged.sentences[tagged.sentence_index(definition)].probability or 0
        yield Pair(term, definition, aliases, score, importance=score)


def _proposal(passage: Document, pair: Pair) -> Proposal:
    term, *aliases = (_headword(passage, name) for name in (pair.term, *pair.aliases))
    return Proposal(term, pair.definition, tuple(aliases), pair.score, MODEL, pair.importance)


def _headword(passage: Document, name: Span) -> Span:
    """Without its article and quotation marks, which DEFT's terms include."""
    match = _HEADWORD.fullmatch(passage.text, *name.place)
    start, end = match.span(match.lastindex or 0) if match else name.place
    return replace(name, start=start, end=end)
