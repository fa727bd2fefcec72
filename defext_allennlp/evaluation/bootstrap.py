"""
Seeded 95% percentile intervals and a paired test, from drawing units with replacement. A unit is
whatever is independent of the others: a document, or a group of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from defext_allennlp.evaluation.scoring import Tally

SAMPLES = 2000
_SAMPLES_AT_ONCE = 100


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


def by_unit(counts: np.ndarray, units: Sequence[Sequence[int]]) -> np.ndarray:
    """Adds up the `f1_counts` of each unit's documents."""
    return np.stack([counts[list(members)].sum(axis=0) for members in units])


def f1_interval(runs: Sequence[np.ndarray]) -> tuple[float, float]:
    """Of the mean F1 of one system's runs, from their `f1_counts` on the same units."""
    _, drawn = _resample([runs], signs=[1])
    low, high = np.percentile(drawn, [2.5, 97.5]).clip(0, 1)
    return float(low), float(high)


def paired_difference(runs: Sequence[np.ndarray], baseline: Sequence[np.ndarray]) -> Difference:
    """
    The mean F1 of one system's runs less another's, from their `f1_counts` on the same units.
    `p` is two-sided.
    """
    difference, drawn = _resample([runs, baseline], signs=[1, -1])
    drawn = drawn.round(12)
    rarer = int(min((drawn <= 0).sum(), (drawn >= 0).sum()))
    p = 2 * (rarer + 1) / (SAMPLES + 1)
    # A bootstrap is too sure of few units. By chance alone, all k that differ favour one system
    # 2 times in 2^k.
    differs = ~np.isclose(np.mean(runs, axis=0), np.mean(baseline, axis=0))
    p = max(p, 2 * 0.5 ** int(differs.any(axis=(1, 2)).sum()))
    return Difference(*map(float, (difference, *np.percentile(drawn, [2.5, 97.5]), min(p, 1))))


def _resample(
    systems: Sequence[Sequence[np.ndarray]], signs: Sequence[int]
) -> tuple[float, np.ndarray]:
    """The signed sum of the systems' mean F1: as measured, and as chance might have had it."""
    generator, size = np.random.default_rng(0), len(systems[0][0])
    drawn = []
    for _ in range(SAMPLES // _SAMPLES_AT_ONCE):
        # How often each unit is drawn, alike for every run. Shape: (samples, units)
        draws = generator.multinomial(size, np.full(size, 1 / size), _SAMPLES_AT_ONCE)
        drawn.append(np.dot(signs, [_f1(draws, runs).mean(axis=0) for runs in systems]))
    scores = [_f1(np.ones((1, size)), runs)[:, 0] for runs in systems]
    measured = float(np.dot(signs, [own.mean() for own in scores]))
    return measured, np.concatenate(drawn) + _luck_of_seeds(scores, generator)


def _luck_of_seeds(scores: Sequence[np.ndarray], generator: np.random.Generator) -> np.ndarray:
    """
    Errors of the runs' means, distributed as in Welch's t-test. Drawing from the few runs
    themselves would make them far too small.
    """
    repeated = [own for own in scores if len(own) > 1]
    variances = np.array([own.var(ddof=1) / len(own) for own in repeated])
    if not variances.any():
        return np.zeros(SAMPLES)
    freedom = variances.sum() ** 2 / (variances**2 / [len(own) - 1 for own in repeated]).sum()
    # Even quantiles in a random order, since random draws would rarely fill the long tails well.
    quantiles = (generator.permutation(SAMPLES) + 0.5) / SAMPLES
    return variances.sum() ** 0.5 * stdtrit(freedom, quantiles)


def _f1(draws: np.ndarray, runs: Sequence[np.ndarray]) -> np.ndarray:
    """Shape: (runs, samples)"""
    right, total = np.einsum("st,rtkl->krsl", draws, np.array(runs, float), optimize=True)
    return (2 * right / np.maximum(total, 1)).mean(axis=2)
