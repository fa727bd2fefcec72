"""Seeded 95% percentile intervals, from drawing documents with replacement."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from defext_allennlp.evaluation.scoring import Tally

SAMPLES = 2000


class Difference(NamedTuple):
    difference: float
    low: float
    high: float
    p: float


def f1_counts(tallies: Sequence[Tally], labels: Sequence[str], *, macro: bool) -> np.ndarray:
    """Shape: (tallies, right or predicted and gold, labels), with labels pooled unless `macro`."""
    counts = np.array(
        [
            [[t.right[label], t.predicted[label] + t.gold[label]] for label in labels]
            for t in tallies
        ]
    ).transpose(0, 2, 1)
    return counts if macro else counts.sum(axis=2, keepdims=True)


def f1_interval(
    tallies: Sequence[Tally], labels: Sequence[str], *, macro: bool
) -> tuple[float, float]:
    draws = _draw(np.random.default_rng(0), len(tallies))
    low, high = np.percentile(_f1(draws, f1_counts(tallies, labels, macro=macro)), [2.5, 97.5])
    return float(low), float(high)


def paired_difference(runs: Sequence[np.ndarray], baseline: Sequence[np.ndarray]) -> Difference:
    """
    The mean F1 of one system's runs less another's, from their `f1_counts` on the same documents.
    Both are scored on the same draw of documents, and each on its own draw of its runs, so that
    luck with seeds counts as well. `p` is two-sided.
    """
    generator, size = np.random.default_rng(0), len(baseline[0])
    documents = _draw(generator, size)
    whole, drawn = [], []
    for system in (runs, baseline):
        whole.append(np.mean([_f1(np.ones((1, size)), counts) for counts in system]))
        scores = np.stack([_f1(documents, counts) for counts in system], axis=1)
        drawn.append(np.average(scores, axis=1, weights=_draw(generator, len(system))))
    differences = (drawn[0] - drawn[1]).round(12)
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    p = min(2 * (rarer + 1) / (SAMPLES + 1), 1)
    return Difference(
        *map(float, (whole[0] - whole[1], *np.percentile(differences, [2.5, 97.5]), p))
    )


def _draw(generator: np.random.Generator, size: int) -> np.ndarray:
    """How often each item is drawn. Shape: (SAMPLES, size)"""
    return generator.multinomial(size, np.full(size, 1 / size), SAMPLES)


def _f1(draws: np.ndarray, counts: np.ndarray) -> np.ndarray:
    right, total = np.einsum("st,tkl->ksl", draws, counts)
    return (2 * right / np.maximum(total, 1)).mean(axis=1)
