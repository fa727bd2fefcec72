import numpy as np
import pytest
from scipy import stats

from defext_allennlp.evaluation.bootstrap import by_unit, f1_interval, paired_difference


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


def test_over_documents_it_is_scipys_paired_bootstrap():
    generator = np.random.default_rng(1)
    totals = generator.integers(1, 6, 300)
    right = generator.binomial(totals, 0.6)
    better = np.clip(right + generator.choice([-1, 0, 1], 300, p=[0.1, 0.75, 0.15]), 0, totals)

    def gain(better, right, totals, axis):
        return (better.sum(axis) - right.sum(axis)) / totals.sum(axis)

    expected = stats.bootstrap(
        (better, right, totals), gain, paired=True, method="percentile", rng=generator
    ).confidence_interval
    system, baseline = ([np.stack([own, 2 * totals], 1)[..., None]] for own in (better, right))
    found = paired_difference(system, baseline)
    assert (found.low, found.high) == pytest.approx(expected, abs=0.002)
    assert found.p == pytest.approx(stats.ttest_rel(better, right).pvalue, abs=0.03)


def alike_in_every_document(*scores):
    return [np.tile([[[score], [200]]], (50, 1, 1)) for score in scores]


def test_over_seeds_it_is_welchs_t_test():
    system, baseline = [55, 58, 56], [50, 55, 52, 53, 49]
    found = paired_difference(alike_in_every_document(*system), alike_in_every_document(*baseline))
    expected = stats.ttest_ind(np.divide(system, 100), np.divide(baseline, 100), equal_var=False)
    assert found.p == pytest.approx(expected.pvalue, abs=0.002)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval(), abs=0.0005)


def test_one_systems_seeds_give_students_interval():
    expected = stats.ttest_1samp([0.55, 0.58, 0.56], 0).confidence_interval()
    assert f1_interval(alike_in_every_document(55, 58, 56)) == pytest.approx(expected, abs=0.0005)


def test_four_documents_are_no_surer_than_the_sign_test():
    found = paired_difference([counts(HALF | (np.arange(400) < 8))], [counts(HALF)])
    assert found.p == pytest.approx(stats.binomtest(4, 4).pvalue)


def test_copies_of_a_document_add_no_evidence():
    system, baseline = counts(HALF | (np.arange(400) < 14)), counts(HALF)
    units = np.arange(4000).reshape(400, 10)
    copied = ([by_unit(own.repeat(10, axis=0), units)] for own in (system, baseline))
    assert paired_difference(*copied) == pytest.approx(paired_difference([system], [baseline]))
