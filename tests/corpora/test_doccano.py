import json

import pytest

from defext_allennlp import InputError
from defext_allennlp.corpora.doccano import read_doccano
from tests.helpers import spans_of

TEXT = "A tor is a hill."
ENTITY = {"id": 4, "label": "Term", "start_offset": 2, "end_offset": 5}


@pytest.fixture
def read(tmp_path):
    def documents(*records, user="admin"):
        (tmp_path / f"{user}.jsonl").write_text("\n".join(map(json.dumps, records)))
        return read_doccano(tmp_path)

    return documents


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "label": [[2, 5, "Term"]], "Comments": []},
        {"text": TEXT, "label": [[2, 5, "Term"], [2, 5, "Term"]]},
        {"data": TEXT, "label": [[2, 5, "Term"]]},
        {"text": TEXT, "labels": [[2, 5, "Term"]], "meta": {}, "annotation_approver": None},
        {"text": TEXT, "entities": [ENTITY], "relations": []},
        {"text": TEXT, "entities": [[2, 5, "Term"]], "cats": ["Geology"]},
    ],
)
def test_every_shape_of_export_gives_its_spans(read, record):
    labelled, empty = read(record, {"text": "Rain.", "label": []})
    assert (spans_of(labelled), labelled.relations, empty.spans) == ([("Term", "tor")], None, ())


@pytest.mark.parametrize(
    "classes, labels",
    [
        ([["Definition"], []], [True, False]),
        ([["Definition"], ["Other"], []], [True, False, None]),
        ([1, 0], [True, False]),
        ([[], []], [None, None]),
    ],
)
def test_classes_are_sentence_labels(read, classes, labels):
    documents = read(*({"text": TEXT, "label": own} for own in classes))
    assert [(d.sentences[0].is_definition, d.spans) for d in documents] == [
        (label, None) for label in labels
    ]


@pytest.mark.parametrize(
    "text, start", [("🗻🗻 tor rises", 5), ("🗻🗻 tor rises", 3), ("a\r\nb\r\ntor rises", 4)]
)
def test_offsets_are_counted_as_fits_the_words(read, text, start):
    [document] = read({"text": text, "label": [[start, start + 3, "Term"]]})
    assert spans_of(document) == [("Term", "tor")]


def test_a_user_who_labelled_nothing_adds_no_negatives(read):
    read({"id": 1, "text": TEXT, "label": []})
    [document] = read({"id": 1, "text": TEXT, "label": [[2, 5, "Term"]]}, user="other")
    assert spans_of(document) == [("Term", "tor")]


@pytest.mark.parametrize(
    "labels, cause",
    [
        ([[2, 50, "Term"]], "not a part of the text"),
        ([[2, 5]], "Field required"),
        (["Sport"], "'Sport' does not say"),
        (["yes", "no"], "contradict"),
    ],
)
def test_a_bad_line_is_named(read, labels, cause):
    with pytest.raises(InputError, match=f"admin.jsonl, line 1: .*{cause}"):
        read({"text": TEXT, "label": labels})
