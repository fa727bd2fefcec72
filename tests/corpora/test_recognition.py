import json
import shutil

import pytest

from defext_allennlp import InputError
from defext_allennlp.core.relations import name_relations
from defext_allennlp.corpora.marked import read_marked
from defext_allennlp.corpora.splits import FORMATS, read_documents
from defext_allennlp.inference.linking import with_relations
from tests.helpers import CORPUS_FIXTURES, FIXTURES, links_of

LINKS = [
    {("a small mountain lake", "Direct-Defines", "tarn"), ("corrie loch", "AKA", "tarn")},
    set(),
    {("Loose stones on a slope", "Direct-Defines", "scree")},
]


@pytest.mark.parametrize("path", sorted((FIXTURES / "annotated").iterdir()), ids=lambda p: p.name)
def test_every_tool_gives_the_same_labels(path):
    documents = list(map(name_relations, read_documents(str(path), "jsonl")))
    assert [document.sentences[0].is_definition for document in documents] == [True, False, True]
    if path.suffix != ".csv":
        assert [links_of(with_relations(document)) for document in documents] == LINKS


@pytest.mark.parametrize("kind, path", CORPUS_FIXTURES)
def test_a_file_that_says_its_format_is_read_by_any_reader(kind, path):
    for other in FORMATS:
        assert read_documents(str(FIXTURES / path), other) == FORMATS[kind](FIXTURES / path)


@pytest.mark.parametrize(
    "path, kind, reader",
    [
        ("annotated/columns.conll", "conll", "conll"),
        ("annotated/doccano.jsonl", "doccano", "doccano"),
        ("annotated/label_studio.json", "label_studio", "label_studio"),
        ("annotated/label_studio_min.json", "label_studio", "label_studio"),
        ("annotated/sentences.csv", "csv", "sentence_csv"),
        ("deft/t2_music_0_0.deft", "deft", "deft"),
        ("records.jsonl", "jsonl", "definition_jsonl"),
    ],
)
def test_under_another_name_a_wrong_reader_names_the_right_one(tmp_path, path, kind, reader):
    file = shutil.copy(FIXTURES / path, tmp_path / "train.txt")
    assert read_documents(str(file), kind)
    for other in FORMATS.keys() - {kind}:
        with pytest.raises(InputError, match=f"Use the '{reader}' reader"):
            read_documents(str(file), other)


def test_columns_in_a_tsv_file_are_not_taken_for_a_spreadsheet(tmp_path):
    file = shutil.copy(FIXTURES / "annotated/columns.conll", tmp_path / "train.tsv")
    assert len(read_documents(str(file), "conll")) == 3
    with pytest.raises(InputError, match="Use the 'conll' reader"):
        read_documents(str(file), "jsonl")


def test_marked_text_and_records_name_each_others_readers():
    with pytest.raises(InputError, match="Use the 'marked' reader"):
        read_documents(str(FIXTURES / "marked.jsonl"), "jsonl")
    with pytest.raises(InputError, match="Use the 'definition_jsonl' reader"):
        list(read_marked(FIXTURES / "records.jsonl"))


def test_a_record_may_have_a_field_that_doccano_has_too(tmp_path):
    (file := tmp_path / "a.jsonl").write_text(json.dumps({"text": "A", "spans": [], "label": "x"}))
    assert read_documents(str(file), "jsonl")[0].spans == ()
