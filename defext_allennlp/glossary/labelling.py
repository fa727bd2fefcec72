"""A passage's proposals as the labels of a `Document`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.labels import ALIAS, DEFINITION, RELATION_BETWEEN, TERM
from defext_allennlp.documents.segmentation import group_sentences
from defext_allennlp.glossary.proposers.proposal import ABBREVIATION_KIND, Proposal


def labelled(
    passage: Document, proposals: Sequence[Proposal], passes: Callable[[Proposal], bool]
) -> Document:
    """
    Proposals that pass give the spans and relations, and may nest. A sentence's probability is the
    best score of a definition in it, whether that passes or not.
    """
    kept = sorted(filter(passes, proposals), key=lambda proposal: -proposal.score)
    passage = _with_sentences_joined(passage, (proposal.definition for proposal in kept))
    scores: dict[Span, float] = {}
    links: dict[tuple[Span, Span], float] = {}
    for proposal in kept:
        term, *parts = (_on_tokens(passage, span) for span in _spans(proposal))
        for span in (term, *parts):
            scores.setdefault(span, float(proposal.score))
        for part in parts:
            links.setdefault((part, term), float(proposal.score))
    spans = sorted(scores, key=lambda span: (span.start, -span.end))
    numbers = {span: number for number, span in enumerate(spans)}

    defining = {passage.sentence_index(span) for span in spans if span.label == DEFINITION}
    chances = [0.0] * len(passage.sentences)
    for proposal in proposals:
        if proposal.kind != ABBREVIATION_KIND:
            index = passage.sentence_index(proposal.definition)
            chances[index] = max(chances[index], float(proposal.score))
    return replace(
        passage,
        sentences=tuple(
            replace(sentence, is_definition=index in defining, probability=chances[index])
            for index, sentence in enumerate(passage.sentences)
        ),
        spans=tuple(replace(span, score=scores[span]) for span in spans),
        relations=tuple(
            Relation(RELATION_BETWEEN[part.label, term.label], numbers[part], numbers[term], score)
            for (part, term), score in links.items()
        ),
    )


def _spans(proposal: Proposal) -> list[Span]:
    """The term first. In DEFT's labels a long form is a term, and its short form an alias."""
    if proposal.kind == ABBREVIATION_KIND:
        return [Span(TERM, *proposal.definition.place), Span(ALIAS, *proposal.term.place)]
    aliases = [Span(ALIAS, *alias.place) for alias in proposal.aliases]
    return [
        Span(TERM, *proposal.term.place),
        Span(DEFINITION, *proposal.definition.place),
        *aliases,
    ]


def _with_sentences_joined(passage: Document, definitions: Iterable[Span]) -> Document:
    """A labelled span lies within one sentence."""
    starts = [sentence.start for sentence in passage.sentences]
    for span in definitions:
        starts = [start for start in starts if not span.start < start < span.end]
    tokens = [token for sentence in passage.sentences for token in sentence.tokens]
    return replace(passage, sentences=group_sentences(tokens, starts))


def _on_tokens(passage: Document, span: Span) -> Span:
    """Widened to whole tokens, and cut short where a sentence reaches its greatest length."""
    tokens = passage.sentences[passage.sentence_index(span)].tokens
    covered = [token for token in tokens if token.start < span.end and span.start < token.end]
    return replace(span, start=covered[0].start, end=covered[-1].end)
