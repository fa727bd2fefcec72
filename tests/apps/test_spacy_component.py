import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy import displacy
from spacy.tokens import DocBin

from tests.helpers import RIVERS

KILN = "A kiln is an insulated oven in which pottery is fired."
PAIR = ("kiln", "an insulated oven in which pottery is fired")


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("definition_extractor")
    return nlp


def pairs(doc):
    return [(term.text, definition.text) for term, definition in doc._.definitions]


def test_spans_pairs_and_displacy(nlp):
    doc, empty = nlp.pipe([KILN, ""])
    assert (pairs(doc), pairs(empty)) == ([PAIR], [])
    assert [span.label_ for span in doc.spans["definitions"]] == ["Term", "Definition"]
    assert doc._.glossary[0]["term"] == "kiln"
    assert "Definition" in displacy.render(doc, "span", options={"spans_key": "definitions"})


def test_docs_and_pipelines_can_be_serialised(nlp):
    stored = DocBin(docs=[nlp(KILN)], store_user_data=True).to_bytes()
    [doc] = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert pairs(doc) == pairs(pickle.loads(pickle.dumps(nlp))(KILN)) == [PAIR]


def test_a_saved_pipeline_opens_by_the_entry_point_alone(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    program = f"import spacy; print(spacy.load({str(tmp_path)!r})({KILN!r})._.definitions[0][0])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "kiln\n"


def test_your_own_model_is_saved_with_the_pipeline(exported_model, tmp_path):
    model = shutil.copytree(exported_model, tmp_path / "model")
    nlp = spacy.blank("en")
    nlp.add_pipe("definition_extractor", config={"model": str(model)})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(model)
    doc = spacy.load(tmp_path / "saved")(RIVERS)
    assert pairs(doc) == [("meander", "a wide bend in a river")]
