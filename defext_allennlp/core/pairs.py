from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.labels import ALIAS, DEFINITION, RELATION_BETWEEN, TERM

# A relation's source and target, and its score.
Link = tuple[Span, Span, float]


@dataclass(frozen=True)
class Pair:
    """
    A term with its definition. Unlike a document's spans, the definition may run over several
    sentences, and may hold other pairs.
    """

    term: Span
    definition: Span
    aliases: tuple[Span, ...] = ()
    # The chance that this is a definition of this term, usable as it stands.
    score: float = 1.0
    # The chance that an author would put the term in a glossary.
    importance: float = 0.0


def with_pairs(document: Document, pairs: Sequence[Pair], threshold: float) -> Document:
    """
    The document, labelled with the pairs that reach `threshold`. Past its first sentence, a
    definition goes on in fragments. A sentence's probability is the score of its best pair.
    """
    probabilities = [0.0] * len(document.sentences)
    links: list[Link] = []
    for pair in pairs:
        term = next(by_sentence(document, pair.term, TERM))
        definition, *rest = by_sentence(document, pair.definition, DEFINITION)
        for index in map(document.sentence_index, (term, definition, *rest)):
            probabilities[index] = max(probabilities[index], pair.score)
        if pair.score >= threshold:
            own = [(definition, term)]
            own += [(next(by_sentence(document, alias, ALIAS)), term) for alias in pair.aliases]
            own += [(replace(part, label=f"{DEFINITION}-frag"), definition) for part in rest]
            links += [(source, target, pair.score) for source, target in own]
    return replace(
        with_links(document, links),
        sentences=tuple(
            replace(sentence, is_definition=chance > 0 and chance >= threshold, probability=chance)
            for sentence, chance in zip(document.sentences, probabilities, strict=True)
        ),
    )


def with_links(document: Document, links: Iterable[Link]) -> Document:
    """The document with these spans and relations. One that recurs has its best score."""
    scores: dict[Span, float] = {}
    relations: dict[tuple[Span, Span], float] = {}
    for source, target, score in links:
        scores |= {span: max(score, scores.get(span, 0)) for span in (source, target)}
        relations[source, target] = max(score, relations.get((source, target), 0))
    index_of = {span: n for n, span in enumerate(sorted(scores, key=lambda s: (s.start, -s.end)))}
    return replace(
        document,
        spans=tuple(replace(span, score=scores[span]) for span in index_of),
        relations=tuple(
            Relation(RELATION_BETWEEN[a.label, b.label], index_of[a], index_of[b], score)
            for (a, b), score in relations.items()
        ),
    )


def by_sentence(document: Document, span: Span, label: str) -> Iterator[Span]:
    """The span's whole tokens, cut at the ends of sentences."""
    last = document.sentence_index(replace(span, start=span.end - 1))
    for sentence in document.sentences[document.sentence_index(span) : last + 1]:
        if tokens := [t for t in sentence.tokens if t.start < span.end and span.start < t.end]:
            yield Span(label, tokens[0].start, tokens[-1].end)
