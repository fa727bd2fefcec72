"""A passage's proposals as the labels of a `Document`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM
from defext_allennlp.core.pairs import Link, by_sentence, with_links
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
    links: list[Link] = []
    for proposal in kept:
        # A span is cut short where a sentence reaches its greatest length.
        term, *parts = (next(by_sentence(passage, span, span.label)) for span in _spans(proposal))
        links += [(part, term, float(proposal.score)) for part in parts]

    defining = {passage.sentence_index(span) for span, *_ in links if span.label == DEFINITION}
    chances = [0.0] * len(passage.sentences)
    for proposal in proposals:
        if proposal.kind != ABBREVIATION_KIND:
            index = passage.sentence_index(proposal.definition)
            chances[index] = max(chances[index], float(proposal.score))
    return replace(
        with_links(passage, links),
        sentences=tuple(
            replace(sentence, is_definition=index in defining, probability=chances[index])
            for index, sentence in enumerate(passage.sentences)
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
