import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin

from tests.fake_proposer import use_fake_proposer
from tests.helpers import RIVERS, entry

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


@pytest.fixture
def make_nlp(monkeypatch):
    use_fake_proposer(monkeypatch)

    def make(**config):
        nlp = spacy.blank("en")
        nlp.add_pipe("definition_extractor", config=config)
        return nlp

    return make


def glossary(doc):
    """Each term and definition, as the entry's offsets give them."""
    return [
        tuple(doc.text[slice(*sense[name])] for name in ("term_span", "definition_span"))
        for entry in doc._.glossary
        for sense in (entry, *entry["others"])
    ]


@pytest.mark.filterwarnings("error::UserWarning")
def test_offsets_stay_right_when_docs_are_stored_joined_and_cut(make_nlp):
    nlp, rib = make_nlp(), ("rib", "a scraper")
    docs = list(nlp.pipe([f"We open at nine. {KILN}", "A rib is a scraper."]))
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    restored = list(DocBin().from_bytes(stored).get_docs(nlp.vocab))
    assert [doc._.glossary for doc in restored] == [doc._.glossary for doc in docs]

    joined = Doc.from_docs(restored)
    assert pairs(joined) == glossary(joined) == [PAIR, rib]
    assert [span.text for span in joined.spans["definitions"]] == [*PAIR, *rib]
    for part, expected in [(joined[5:17], [PAIR]), (joined[9:], [rib]), (joined[:9], [])]:
        cut = part.as_doc(copy_user_data=True)
        assert pairs(cut) == glossary(cut) == expected


def test_a_doc_that_the_first_release_stored_opens_and_can_be_read_again(make_nlp):
    nlp = make_nlp()
    doc = nlp.make_doc(KILN)
    stored = entry(*PAIR, term_span=(2, 6), definition_span=(10, 53)).to_json()
    doc.user_data["._.", "glossary", None, None] = [stored]
    assert pairs(doc) == [PAIR]
    assert pairs(nlp(nlp(doc))) == [PAIR]


def test_key_terms(make_nlp):
    text = f"{KILN} “Fee” means the price."
    assert [len(pairs(make_nlp(key_terms=only)(text))) for only in (False, True)] == [2, 1]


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
