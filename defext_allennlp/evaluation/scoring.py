"""Precision, recall and F1 over pairs of gold and predicted documents."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from defext_allennlp.core.bio import spans_to_tags
from defext_allennlp.core.document import Document, Span

POSITIVE = "positive"
EXACT = "exact"
OVERLAPPING = "overlapping"

Pair = tuple[Span, Span]


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass
class Tally:
    """How many items of each label were right, were predicted, and are in the gold."""

    right: Counter[str] = field(default_factory=Counter)
    predicted: Counter[str] = field(default_factory=Counter)
    gold: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(
        cls, gold: Iterable[tuple[str, Hashable]], predicted: Iterable[tuple[str, Hashable]]
    ) -> "Tally":
        """Compare two sets of (label, identity)."""
        gold, predicted = set(gold), set(predicted)
        return cls(*(Counter(label for label, _ in s) for s in (gold & predicted, predicted, gold)))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.right + other.right, self.predicted + other.predicted, self.gold + other.gold
        )

    def micro(self, labels: Collection[str]) -> Scores:
        """A ratio with nothing to count is 0."""
        right, predicted, gold = (
            sum(counts[label] for label in labels)
            for counts in (self.right, self.predicted, self.gold)
        )
        return Scores(
            right / max(predicted, 1), right / max(gold, 1), 2 * right / max(predicted + gold, 1)
        )

    def macro(self, labels: Collection[str]) -> Scores:
        by_label = [self.micro([label]) for label in labels]
        return Scores(*map(fmean, zip(*by_label, strict=True)))


def tally_spans(gold: Document, predicted: Document) -> Tally:
    def items(document: Document) -> list[tuple[str, Hashable]]:
        return [(span.label, span.place) for span in document.spans or ()]

    return Tally() if gold.spans is None else Tally.of(items(gold), items(predicted))


def tally_overlaps(gold: Document, predicted: Document) -> Tally:
    """Spans of one label that overlap, matched one to one so that the most are right."""
    if gold.spans is None:
        return Tally()
    tally, unmatched = tally_spans(gold, predicted), defaultdict(list)
    for span in _by_end(predicted):
        unmatched[span.label, gold.sentence_index(span)].append(span)
    tally.right = Counter()
    # The span that ends first is of least use to the later ones, so no matching is larger.
    for span in _by_end(gold):
        candidates = unmatched[span.label, gold.sentence_index(span)]
        if match := next(filter(span.overlaps, candidates), None):
            candidates.remove(match)
            tally.right[span.label] += 1
    return tally


def _by_end(document: Document) -> list[Span]:
    distinct = {Span(span.label, *span.place) for span in document.spans or ()}
    return sorted(distinct, key=lambda span: (span.end, span.start))


def tally_tags(gold: Document, predicted: Document) -> Tally:
    def items(document: Document) -> list[tuple[str, Hashable]]:
        return [
            (tag, token.start)
            for sentence, spans in zip(document.sentences, document.token_spans, strict=True)
            for token, tag in zip(
                sentence.tokens, spans_to_tags(spans, len(sentence.tokens)), strict=True
            )
        ]

    return Tally() if gold.spans is None else Tally.of(items(gold), items(predicted))


def tally_sentences(gold: Document, predicted: Document) -> Tally:
    labelled = {s.start for s in gold.sentences if s.is_definition is not None}

    def items(document: Document) -> list[tuple[str, Hashable]]:
        sentences = document.sentences
        return [(POSITIVE, s.start) for s in sentences if s.is_definition and s.start in labelled]

    return Tally.of(items(gold), items(predicted))


def tally_relations(gold: Document, predicted: Document) -> Tally:
    def items(document: Document) -> list[tuple[str, Hashable]]:
        places = [span.place for span in document.spans or ()]
        return [(r.label, (places[r.source], places[r.target])) for r in document.relations or ()]

    return Tally() if gold.relations is None else Tally.of(items(gold), items(predicted))


def tally_pairs(gold: Sequence[Pair], predicted: Sequence[Pair]) -> Tally:
    """Under `OVERLAPPING`, a gold pair still matches one predicted pair at most."""

    def items(pairs: Sequence[Pair]) -> list[tuple[str, Hashable]]:
        return [(EXACT, (term.place, definition.place)) for term, definition in pairs]

    tally, unmatched = Tally.of(items(gold), items(predicted)), list(gold)
    for pair in predicted:
        if match := next((g for g in unmatched if all(map(Span.overlaps, g, pair))), None):
            unmatched.remove(match)
    tally.right[OVERLAPPING] = len(gold) - len(unmatched)
    tally.gold[OVERLAPPING], tally.predicted[OVERLAPPING] = len(gold), len(predicted)
    return tally
