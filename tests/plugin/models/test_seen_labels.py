import json
from dataclasses import replace

import pytest

from defext_allennlp import InputError
from defext_allennlp.apps.commands.main import main
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.deft import read_deft
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.models import load_model
from defext_allennlp.inference.linking import link_nearest
from tests.helpers import FIXTURES, RIVERS, assert_same_records

DOCUMENTS = read_deft(FIXTURES / "deft")
SENTENCES = [
    {"text": document.text_of(sentence), "is_definition": sentence.is_definition}
    for document in DOCUMENTS
    for sentence in document.sentences
]
ONE_DEFINITION = {"tokens": ["Tarns", "are", "lakes"], "tags": ["B-Term", "O", "B-Definition"]}


@pytest.fixture
def train_on(train, tiny_encoder, tmp_path, monkeypatch):
    def archive(records, **overrides):
        monkeypatch.setenv("TINY_ENCODER", str(tiny_encoder))
        (data := tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, records)))
        paths = dict.fromkeys(["train_data_path", "validation_data_path"], str(data))
        settings = json.dumps(paths | {"trainer.num_epochs": 30} | overrides)
        return train(FIXTURES / "configs/exportable.jsonnet", tmp_path / "run", settings)

    return archive


def with_export(archive):
    assert main(["export", str(archive), str(archive.parent / "exported"), "--float32"]) == 0
    return archive, archive.parent / "exported"


def test_sentence_labels_alone_give_a_classifier(train_on):
    texts = [segment(own["text"]) for own in SENTENCES] + [segment(f"{RIVERS} {RIVERS}")]
    results = []
    for path in with_export(train_on(SENTENCES)):
        records = list(map(to_record, load_model(path, needs_spans=False).predict_documents(texts)))
        assert [r["is_definition"] for r in records[:-1]] == [s["is_definition"] for s in SENTENCES]
        assert not any("spans" in record for record in records)
        results.append(records)
        with pytest.raises(InputError, match="only classifies sentences"):
            load_model(path)
    assert_same_records(*results)


def test_without_relations_each_span_is_linked_to_the_nearest(train_on):
    records = [to_record(replace(document, relations=None)) for document in DOCUMENTS]
    for path in with_export(train_on(records, **{"trainer.num_epochs": 1})):
        linked = load_model(path).link_documents(DOCUMENTS)
        assert [d.relations for d in linked] == [link_nearest(d).relations for d in DOCUMENTS]


@pytest.mark.parametrize(
    "records, overrides, cause",
    [
        ([own for own in SENTENCES if own["is_definition"]], {}, "have the same label"),
        ([{"text": "Rain fell.", "spans": []}], {}, "have the same label"),
        (SENTENCES, {"model.sentence_classifier": None}, "needs its 'sentence_classifier'"),
    ],
)
def test_a_run_that_can_learn_nothing_stops(train_on, records, overrides, cause):
    with pytest.raises(InputError, match=cause):
        train_on(records, **overrides)


def test_the_sentence_classifier_needs_both_labels_even_beside_spans(
    train, tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setenv("TINY_ENCODER", str(tiny_encoder))
    (data := tmp_path / "data.jsonl").write_text(json.dumps(ONE_DEFINITION))
    overrides = json.dumps({"train_data_path": str(data)})
    with pytest.raises(InputError, match="have the same label"):
        train(FIXTURES / "configs/classifier.jsonnet", tmp_path / "run", overrides)


@pytest.mark.parametrize("others", [[], [{"text": "Rain fell.", "spans": []}]])
def test_a_tagger_that_saw_only_definitions_is_warned_of(train_on, others):
    archive = train_on([ONE_DEFINITION, *others], **{"trainer.num_epochs": 1})
    log = archive.with_name("out.log").read_text()
    assert ("Every training sentence has a definition" in log) == (not others)
