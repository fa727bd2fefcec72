"""What the first release wrote. Never make these files again: add those of a newer format."""

import json

import pytest

from defext_allennlp import Entry, Extractor
from defext_allennlp.corpora.jsonl import read_jsonl
from defext_allennlp.plugin.archives import load_predictor
from tests.helpers import FIXTURES, RIVERS, links_of

STORED = FIXTURES / "formats/1"


@pytest.mark.parametrize("name", ["bilstm.tar.gz", "transformer.tar.gz", "exported"])
def test_a_model_opens(name):
    [entry] = Extractor.load(STORED / name).extract(RIVERS)
    assert (entry.term, entry.definition) == ("meander", "a wide bend in a river")


def test_a_classifier_opens():
    predictor = load_predictor(STORED / "classifier.tar.gz", needs_spans=False)
    written = {"A meander is a wide bend in a river.": 0.965, "Rivers shape the land.": 0.432}
    found = {text: predictor.predict(text)["definition_probability"] for text in written}
    assert found == pytest.approx(written, abs=0.002)


def test_a_record_opens():
    [document] = read_jsonl(STORED / "records.jsonl")
    [(definition, label, term)] = links_of(document)
    assert (definition, label) == ("a wide bend in a river", "Direct-Defines")
    assert term.endswith("meander")


def test_an_entry_opens():
    stored = json.loads((STORED / "entries.jsonl").read_bytes())
    assert stored.items() <= json.loads(json.dumps(Entry.from_json(stored).to_json())).items()
