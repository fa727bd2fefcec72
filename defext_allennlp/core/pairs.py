from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.labels import ALIAS, DEFINITION, RELATION_BETWEEN, TERM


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
    spans: dict[tuple[str, int, int], Span] = {}
    links = []
    for pair in pairs:
        term = next(_by_sentence(document, pair.term, TERM))
        definition, *rest = _by_sentence(document, pair.definition, DEFINITION)
        for index in map(document.sentence_index, (term, definition, *rest)):
            probabilities[index] = max(probabilities[index], pair.score)
        if pair.score >= threshold:
            own = [(definition, term)]
            own += [(next(_by_sentence(document, alias, ALIAS)), term) for alias in pair.aliases]
            own += [(replace(part, label=f"{DEFINITION}-frag"), definition) for part in rest]
            for source, target in own:
                spans |= {_key(span): replace(span, score=pair.score) for span in (source, target)}
                links.append((_key(source), _key(target), pair.score))

    index_of = {key: n for n, key in enumerate(sorted(spans, key=lambda key: key[1:]))}
    relations = {
        (source, target): Relation(
            RELATION_BETWEEN[source[0], target[0]], index_of[source], index_of[target], score
        )
        for source, target, score in links
    }
    return replace(
        document,
        sentences=tuple(
            replace(sentence, is_definition=chance > 0 and chance >= threshold, probability=chance)
            for sentence, chance in zip(document.sentences, probabilities, strict=True)
        ),
        spans=tuple(map(spans.__getitem__, index_of)),
        relations=tuple(relations.values()),
    )


def _key(span: Span) -> tuple[str, int, int]:
    return span.label, span.start, span.end


def _by_sentence(document: Document, span: Span, label: str) -> Iterator[Span]:
    """The span's whole tokens, cut at the ends of sentences."""
    last = document.sentence_index(replace(span, start=span.end - 1))
    for sentence in document.sentences[document.sentence_index(span) : last + 1]:
        if tokens := [t for t in sentence.tokens if t.start < span.end and span.start < t.end]:
            yield Span(label, tokens[0].start, tokens[-1].end)
