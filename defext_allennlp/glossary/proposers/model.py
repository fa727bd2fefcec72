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

_HEADWORD = re.compile(r"(?:(?:[Tt]he|[Aa]n?) )?[\"“‘]?(.+?)[\"”]?", re.DOTALL)


def model_proposals(model: DocumentPredictor, passages: Sequence[Document]) -> list[list[Proposal]]:
    found = (
        model.find_pairs(passages)
        if isinstance(model, PairFinder)
        else [list(_tagged_pairs(tagged)) for tagged in model.predict_documents(passages)]
    )
    return [[Proposal(**vars(pair), found_by=MODEL) for pair in pairs] for pairs in found]


def _tagged_pairs(tagged: Document) -> Iterator[Pair]:
    """A tagger knows nothing of importance, so its score stands in."""
    spans = tagged.spans or ()
    for term, definition in definition_pairs(tagged):
        aliases = tuple(
            _headword(tagged, spans[link.source])
            for link in tagged.relations or ()
            if spans[link.target] == term and spans[link.source].label == ALIAS
        )
        score = tagged.sentences[tagged.sentence_index(definition)].probability or 0
        yield Pair(_headword(tagged, term), definition, aliases, score, importance=score)


def _headword(tagged: Document, name: Span) -> Span:
    """DEFT's terms include their articles and quotation marks."""
    match = _HEADWORD.fullmatch(tagged.text, *name.place)
    return replace(name, start=match.start(1), end=match.end(1)) if match else name
