import numpy as np
import pytest

from defext_allennlp.inference.pointer_decoding import (
    BEGIN,
    INSIDE,
    LAST,
    UNIT,
    find_names,
    safest_span,
)


def test_a_name_is_as_likely_as_its_weakest_tag_and_hides_those_inside_it():
    words = np.zeros((6, 7))
    words[[0, 1, 2], [BEGIN, INSIDE, LAST]] = 0.9, 0.6, 0.7
    words[[2, 4, 5], UNIT] = 0.3, 0.2, 0.01
    assert find_names(words) == [(0.6, 0, 2), (0.2, 4, 4)]


def test_near_spans_share_their_chances():
    chances = np.full((30, 30), 1e-12)
    chances[0, 2], chances[10, 20], chances[10, 21] = 0.4, 0.35, 0.25
    assert safest_span(np.log(chances)) == (pytest.approx(0.6), 10, 20)


def test_a_window_of_one_word_has_one_span():
    assert safest_span(np.zeros((1, 1))) == (1, 0, 0)
