"""The figures that studies and comparisons report. docs/evaluation.md defines them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from defext_allennlp.core.bio import OUTSIDE
from defext_allennlp.core.document import Document
from defext_allennlp.evaluation.bootstrap import f1_counts
from defext_allennlp.evaluation.scoring import (
    POSITIVE,
    Scores,
    Tally,
    tally_overlaps,
    tally_sentences,
    tally_spans,
    tally_tags,
)

TITLES = {
    "tagging": "Tagging",
    "tagging_without_O": "Tagging without O",
    "tagging_micro": "Tagging, micro",
    "span": "Exact spans",
    "span_overlap": "Overlapping spans",
    "sentence": "Sentences",
}
# A label's own figure is named as `span:Term` is.
_OF_LABEL = ":"


class Figure(NamedTuple):
    # One for each document, and their sum.
    tallies: Sequence[Tally]
    total: Tally
    labels: Sequence[str]
    macro: bool = False

    @property
    def scores(self) -> Scores:
        return self.total.macro(self.labels) if self.macro else self.total.micro(self.labels)

    @property
    def gold_count(self) -> int:
        return sum(self.total.gold[label] for label in self.labels)

    def counts(self) -> np.ndarray:
        return f1_counts(self.tallies, self.labels, macro=self.macro)


def measure(
    gold: Sequence[Document], predicted: Sequence[Document], labels: Collection[str] = ()
) -> dict[str, Figure]:
    """Each of `TITLES` that applies, and span figures for `labels` and every label that occurs."""
    pairs = list(zip(gold, predicted, strict=True))
    figures: dict[str, Figure] = {}
    by_label: dict[str, Figure] = {}
    if any(truth.spans and guess.spans is not None for truth, guess in pairs):
        tags = [tally_tags(*pair) for pair in pairs]
        total = sum(tags, Tally())
        seen = sorted(total.gold)
        figures = {
            "tagging": Figure(tags, total, seen, macro=True),
            "tagging_without_O": Figure(tags, total, [t for t in seen if t != OUTSIDE], macro=True),
            "tagging_micro": Figure(tags, total, sorted(total.gold | total.predicted)),
        }
        for name, tally in (("span", tally_spans), ("span_overlap", tally_overlaps)):
            spans = [tally(*pair) for pair in pairs]
            total = sum(spans, Tally())
            every = sorted({*labels, *total.gold, *total.predicted})
            figures[name] = Figure(spans, total, every)
            by_label |= {name + _OF_LABEL + label: Figure(spans, total, [label]) for label in every}
    sentences = [tally_sentences(*pair) for pair in pairs]
    return figures | {"sentence": Figure(sentences, sum(sentences, Tally()), [POSITIVE])} | by_label


def flatten(figures: Mapping[str, Figure]) -> dict[str, float]:
    """Each figure's `_precision`, `_recall` and `_f1`."""
    return {
        f"{name}_{part}": round(value, 6)
        for name, figure in figures.items()
        for part, value in figure.scores._asdict().items()
    }


def title_of(name: str) -> str:
    kind, _, label = name.partition(_OF_LABEL)
    return f"{TITLES[kind]}: {label}" if label else TITLES[kind]
