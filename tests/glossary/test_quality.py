"""A floor under the bundled model, on model-written, model-labelled text that it never saw."""

import pytest

from tests.helpers import FIXTURES
from tools.bundling.corpus import read_records
from tools.bundling.evaluate import score

# About 0.05 under what the model scores.
FLOORS = {"textbooks": 0.88, "legal": 0.77, "technical": 0.88, "maths": 0.65}


@pytest.mark.parametrize("genre, floor", FLOORS.items())
def test_usable_f1(extractor, genre, floor):
    records = read_records(FIXTURES / f"quality/{genre}.jsonl")
    assert score(extractor, records).figures()["f1"] >= floor


def test_an_entry_depends_on_its_own_paragraph_alone(extractor):
    page = "A kiln is an oven in which pottery is fired. Slip is clay mixed with water."
    contract = "\n\n".join(f"“Fee {n}” means the charge for shelf {n}." for n in range(30))
    alone = extractor.extract(page)
    together = extractor.extract(f"{page}\n\n{contract}")
    assert len(alone) == 2 and set(alone) < set(together)
