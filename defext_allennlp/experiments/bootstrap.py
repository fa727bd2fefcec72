from collections.abc import Sequence

import numpy as np

from defext_allennlp.core.scoring import Tally


def f1_interval(
    tallies: Sequence[Tally], labels: Sequence[str], *, macro: bool, samples: int = 2000
) -> tuple[float, float]:
    """A seeded 95% percentile interval, from drawing the tallies with replacement."""
    # Shape: (tallies, right or predicted and gold, labels)
    counts = np.array(
        [
            [[t.right[label], t.predicted[label] + t.gold[label]] for label in labels]
            for t in tallies
        ]
    ).transpose(0, 2, 1)
    if not macro:
        counts = counts.sum(axis=2, keepdims=True)
    size = len(tallies)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), samples)
    right, total = np.einsum("st,tkl->ksl", draws, counts)
    low, high = np.percentile((2 * right / np.maximum(total, 1)).mean(axis=1), [2.5, 97.5])
    return float(low), float(high)
