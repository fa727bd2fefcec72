import numpy as np
import pytest

from defext_allennlp.evaluation.bootstrap import paired_difference


def counts(is_right):
    """One gold item and one predicted item in each document."""
    return np.array([[[right], [2]] for right in is_right])


HALF = np.arange(400) % 2


def test_a_system_does_not_differ_from_itself():
    assert paired_difference([counts(HALF)], [counts(HALF)]) == (0, 0, 0, 1)


def test_pairing_shows_a_small_steady_gain():
    better = HALF | (np.arange(400) < 20)
    found = paired_difference([counts(better)], [counts(HALF)])
    assert found.difference == pytest.approx(0.025)
    assert 0 < found.low < 0.025 < found.high < 0.05
    assert found.p < 0.01


def test_a_gain_smaller_than_the_luck_of_seeds_is_not_significant():
    def runs(*shares):
        return [counts(np.arange(400) < 400 * share) for share in shares]

    found = paired_difference(runs(0.42, 0.52, 0.62), runs(0.4, 0.5, 0.6))
    assert found.difference == pytest.approx(0.02, abs=0.002)
    assert found.p > 0.3
