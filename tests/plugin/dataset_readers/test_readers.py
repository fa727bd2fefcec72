import json
import pickle

import pytest
from allennlp.data import DatasetReader, Vocabulary
from allennlp.data.dataset_readers import WorkerInfo

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.dataset_readers.corpus_readers import DeftReader, WclReader
from tests.helpers import FIXTURES, links_of


def words(instance):
    return " ".join(token.text for token in instance["tokens"])


@pytest.mark.parametrize(
    "name, path, count",
    [
        ("deft", "deft", 16),
        ("wcl", "wcl", 5),
        ("w00", "w00", 3),
        ("definition_jsonl", "records.jsonl", 4),
        ("conll", "annotated/columns.conll", 3),
        ("doccano", "annotated/doccano.jsonl", 3),
        ("label_studio", "annotated/label_studio.json", 3),
        ("brat", "annotated/brat", 3),
        ("sentence_csv", "annotated/sentences.csv", 3),
    ],
)
def test_readers_need_no_arguments_and_give_an_instance_a_sentence(name, path, count):
    reader = DatasetReader.by_name(name)()
    instances = list(reader.read(f"fixtures/{path}"))
    assert len(instances) == count
    assert all(len(instance["heads"].tensor) == len(instance["tokens"]) for instance in instances)
    assert len(pickle.dumps(reader)) < 10_000, "the parser would be copied to every worker"


def test_the_fields_of_a_definition():
    instance = list(DeftReader().read("fixtures/deft"))[2]
    assert words(instance) == "A meander is a wide bend in a river ."
    assert instance["tags"].labels[:5] == ["O", "B-Term", "O", "B-Definition", "I-Definition"]
    assert instance["pairs"].tensor.tolist() == [[[1, 2, 3, 9]]]
    assert instance["on_path"].tensor.tolist() == [0, 1, 1, 0, 0, 1, 0, 0, 0, 0]
    assert instance["sentence_labels"].tensor.tolist() == [1]


def test_the_label_set_is_the_configured_one_whatever_the_data(caplog):
    reader = DeftReader(labels=["Definition", "Example"], parser=None)
    tags = Vocabulary.from_instances(reader.read("fixtures/deft")).get_token_to_index_vocabulary(
        "labels"
    )
    assert set(tags) == {"O", "B-Definition", "I-Definition", "B-Example", "I-Example"}
    assert "7 Term spans, which are not in 'labels', read as O" in caplog.text


def test_a_window_holds_its_sentences_once_and_some_documents_are_read_alone():
    instances = list(DeftReader(window_size=6, parser=None).read("fixtures/deft"))
    assert len(instances) == 5
    assert instances[1]["sentence_lengths"].tensor.tolist() == [2, 10, 6, 4]
    mixed = DeftReader(window_size=6, lone_sentence_rate=0.5, parser=None)
    assert 5 < len(list(mixed.read("fixtures/deft"))) < 16


def test_workers_share_the_documents():
    reader, shards = DeftReader(parser=None), []
    everything = sorted(map(words, reader.read("fixtures/deft")))
    for worker in range(2):
        reader._set_worker_info(WorkerInfo(2, worker))
        shards.append(list(map(words, reader.read("fixtures/deft"))))
    assert all(shards) and sorted(shards[0] + shards[1]) == everything


def test_wcl_can_keep_its_placeholder():
    assert "TARGET" in words(next(WclReader(restore_term=False, parser=None).read("fixtures/wcl")))


@pytest.mark.parametrize("label", ["term", "Term.", "Alias Term"])
def test_a_misspelled_label_is_not_taken_for_another(tmp_path, label):
    record = {"text": "Tor", "spans": [{"label": label, "start": 0, "end": 3}]}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    with pytest.raises(InputError, match=f"the label '{label}' must be spelled"):
        list(DeftReader(parser=None).read(tmp_path / "a.jsonl"))


@pytest.mark.parametrize(
    "record, cause",
    [
        ({"text": "Tor"}, "has no labels"),
        ({"text": "Tor", "gold": 1}, "has no labels"),
        ({"text": "Tor", "label": []}, "has no labels"),
        ({"text": "Tor", "label": [[0, 3, "DEF"]]}, "has no Definition span, but has DEF"),
    ],
)
def test_data_that_can_teach_no_definition_is_refused(tmp_path, record, cause):
    (file := tmp_path / "a.jsonl").write_text(json.dumps(record))
    with pytest.raises(InputError, match=cause):
        list(DeftReader(parser=None).read(file))
    assert len(list(DeftReader(parser=None, needs_labels=False).read(file))) == 1


def test_a_drawn_link_is_named_once_the_labels_are_mapped(tmp_path):
    text = (FIXTURES / "annotated/doccano.jsonl").read_text()
    (file := tmp_path / "a.jsonl").write_text(text.replace('"Definition"', '"DEF"'))
    *_, scree = DeftReader(parser=None, label_map={"DEF": "Definition"}).read_gold(str(file))
    assert links_of(scree) == {("Loose stones on a slope", "Direct-Defines", "scree")}
