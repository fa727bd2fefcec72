import json

import pytest

from defext_allennlp import InputError
from defext_allennlp.corpora.label_studio import read_label_studio
from tests.helpers import spans_of

TEXT = "A tor is a hill."


@pytest.fixture
def read(tmp_path):
    def documents(tasks):
        (tmp_path / "a.json").write_text(json.dumps(tasks, indent=2))
        return read_label_studio(tmp_path)

    return documents


def annotation(start, end, quote, **fields):
    value = {"start": start, "end": end, "text": quote, "labels": ["Term"]}
    return {"result": [{"id": "a", "type": "labels", "value": value}]} | fields


def task(*annotations, text=TEXT):
    return {"data": {"text": text}, "annotations": annotations}


@pytest.mark.parametrize("start, end", [(3, 11), (2, 9)], ids=["UTF-16", "characters"])
def test_the_quote_says_how_offsets_count(read, start, end):
    [document] = read(task(annotation(start, end, "big\\n🗻 x"), text="🗻 big\n🗻 x y z"))
    assert spans_of(document) == [("Term", "big\n🗻 x")]


def test_offsets_that_miss_their_quote_are_refused(read):
    with pytest.raises(InputError, match="item 1: .* covers 'or ', but is said to be 'tor'"):
        read([task(annotation(3, 6, "tor"))])


def test_the_ground_truth_is_read_or_else_the_latest_and_never_a_prediction(read):
    old, new = annotation(2, 5, "tor", created_at="2023"), annotation(0, 1, "A", created_at="2024")
    tasks = [
        task(old, new),
        task(old | {"ground_truth": True}, new),
        task({"result": []}),
        task(new | {"was_cancelled": True}),
        task() | {"predictions": [new]},
    ]
    assert list(map(spans_of, read(tasks))) == [[("Term", "A")], [("Term", "tor")], []]


def test_choices_are_sentence_labels_in_both_exports(read):
    choices = ["Definition", "Not definition"]
    full = [task({"result": [{"value": {"choices": [own]}}]}) for own in choices]
    short = [
        {"body": TEXT, "id": n, "kind": own, "annotation_id": n} for n, own in enumerate(choices)
    ]
    for tasks in (full, [*short, {"body": TEXT, "id": 9, "annotation_id": None}]):
        assert [d.sentences[0].is_definition for d in read(tasks)] == [True, False]


def test_the_text_is_not_guessed_among_several_fields(read):
    with pytest.raises(InputError, match="The fields: title, body"):
        read([{"title": "Hills", "body": TEXT, "id": 1, "kind": "yes", "annotation_id": 1}])
