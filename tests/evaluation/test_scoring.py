from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from defext_allennlp.core.document import Document, TokenSpan
from defext_allennlp.evaluation.scoring import tally_overlaps
from tests.helpers import marked

TWO = "[Term|Slip] and [Term|grog] are clay."
ONE = "[Term|Slip and grog] are clay."


@pytest.mark.parametrize(
    "gold, predicted, precision, recall",
    [
        (TWO, ONE, 1, 1 / 2),
        (ONE, TWO, 1 / 2, 1),
        (TWO, "Slip [Term|and] grog are clay.", 0, 0),
        (ONE, "[Alias-Term|Slip and grog] are clay.", 0, 0),
    ],
)
def test_an_overlap_needs_the_label_and_earns_one_match(gold, predicted, precision, recall):
    tally = tally_overlaps(marked(gold), marked(predicted))
    assert tally.micro(["Term", "Alias-Term"])[:2] == (precision, recall)


BOUNDS = st.sets(st.tuples(st.integers(0, 7), st.integers(1, 5)), min_size=1, max_size=6)


@given(BOUNDS, BOUNDS)
def test_no_matching_is_larger(gold, predicted):
    plain = Document.from_words([["word"] * 12])

    def document(bounds):
        spans = (TokenSpan("Term", start, start + size) for start, size in bounds)
        return replace(plain, spans=tuple(map(plain.sentences[0].to_characters, spans)))

    gold, predicted = document(gold), document(predicted)
    fits = np.array([[truth.overlaps(guess) for guess in predicted.spans] for truth in gold.spans])
    most = fits[linear_sum_assignment(fits, maximize=True)].sum()
    assert tally_overlaps(gold, predicted).right["Term"] == most
