import json

import pytest
from allennlp.predictors import Predictor

from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.inference.linking import definition_pairs
from defext_allennlp.plugin.archives import load_predictor
from defext_allennlp.plugin.predictors.definition_extractor import MAX_CHARACTERS
from tests.helpers import FIXTURES, assert_same_records, links_of

LEARNED = "A meander is a wide bend in a river."
WINDOW = f"12 . Rivers shape the land. {LEARNED}"
PLAIN_LINES = [
    LEARNED,
    "word",
    "x" * 3000,
    "42",
    '["a", "list"]',
    "{braces} open this line, which is prose.",
    '{"id": NaN, "text": "This is not JSON."}',
    "[" * 5000,
    "  A\tme\u0301ander\u00a0 is  a 河 😀 bend\u2028in a ριβερ.  ",
    "\u200b",
]
BAD_LINES = {
    '{"body": "Hello."}': "needs a 'sentence', 'text' or 'tokens'",
    '{"sentence": 42}': "should be a valid string",
    '{"tokens": ["a", ""]}': "holds an empty token",
    '{"text": "\\ud800"}': "not UTF-8",
    "a " * MAX_CHARACTERS: "the limit is 100,000",
}


@pytest.fixture(scope="module")
def predictor(archive):
    return load_predictor(archive)


def predict(predictor, *lines):
    records = predictor.predict_batch_json([predictor.load_line(f"{line}\n") for line in lines])
    return [json.loads(predictor.dump_line(record)) for record in records]


def test_gold_labels_cost_a_prediction_no_loss_or_metric(predictor):
    instances = list(predictor._dataset_reader.read("fixtures/deft"))
    predictor._model.get_metrics(reset=True)
    records = predictor.predict_batch_instance(instances)

    assert any(record["spans"] for record in records)
    assert not any(predictor._model.get_metrics().values())
    assert all("tags" in instance for instance in instances)


def test_the_record(predictor):
    [record] = predict(predictor, json.dumps({"id": 7, "text": WINDOW}))
    assert (record["id"], record["text"], record["is_definition"]) == (7, WINDOW, True)
    assert record["tags"][7:11] == ["O", "B-Term", "O", "B-Definition"]
    term, definition = record["spans"]
    assert term == {
        "label": "Term",
        "start": 30,
        "end": 37,
        "text": "meander",
        "score": term["score"],
    }
    assert definition["text"] == "a wide bend in a river"
    [link] = record["relations"]
    assert (link["label"], link["source"], link["target"]) == ("Direct-Defines", 1, 0)
    assert all(
        0.5 < p <= 1 for p in (record["definition_probability"], term["score"], link["score"])
    )


def test_any_plain_line_gives_a_record_that_agrees_with_itself(predictor):
    for line, record in zip(PLAIN_LINES, predict(predictor, *PLAIN_LINES), strict=True):
        assert record["text"] == line
        assert len(record["tokens"]) == len(record["tags"]) > 0
        assert all(line[span["start"] : span["end"]] == span["text"] for span in record["spans"])
        assert record["is_definition"] == any(s["label"] == "Definition" for s in record["spans"])
        assert record["is_definition"] == (record["definition_probability"] >= 0.5)
        assert to_record(from_record(record, Repairs())) == record


def test_an_empty_sentence_gives_an_empty_record(predictor):
    [record] = predict(predictor, '{"sentence": ""}')
    assert (record["is_definition"], record["definition_probability"]) == (False, 0)
    assert record["tokens"] == record["tags"] == record["spans"] == record["relations"] == []


@pytest.mark.parametrize("line", BAD_LINES, ids=BAD_LINES.values())
def test_a_bad_line_gives_an_error(predictor, line):
    assert BAD_LINES[line] in predict(predictor, line)[0]["error"]


def test_no_line_disturbs_another(predictor):
    lines = [*BAD_LINES, '{"sentence": ""}', *PLAIN_LINES]
    alone = [predictor.predict_json(predictor.load_line(line)) for line in lines]
    assert_same_records(predict(predictor, *lines), alone)


def test_every_form_of_input_gives_the_same_tags(predictor):
    [record] = predict(predictor, LEARNED)
    forms = [{"sentence": LEARNED}, {"tokens": record["tokens"]}, record | {"spans": "stale"}]
    for other in predict(predictor, f"\ufeff{LEARNED}\r", *map(json.dumps, forms)):
        assert (other["tokens"], other["tags"]) == (record["tokens"], record["tags"])


def test_the_last_definition_of_a_long_paragraph_is_found(predictor):
    paragraph = "Cliffs crumble quickly. Both are popular. " * 340 + WINDOW
    last = predict(predictor, paragraph)[0]["spans"][-1]
    assert (last["label"], last["end"]) == ("Definition", len(paragraph) - 1)


def test_instances_from_a_reader_give_records_of_their_own_text(predictor):
    instances = list(predictor._dataset_reader.read("fixtures/deft"))
    records = predictor.predict_batch_instance(instances)
    assert_same_records(records, list(map(predictor.predict_instance, instances)))
    assert all(record["text"].split() == record["tokens"] for record in records)
    assert "meander" in [span["text"] for record in records for span in record["spans"]]


def test_a_chain_of_reference_resolves_across_sentences(predictor):
    cause = "Water freezes in a crack and splits the rock"
    text = f"31 . {cause}. This is called frost wedging. Cliffs crumble quickly."
    document = from_record(predictor.predict(text), Repairs())
    assert ("This", "Refers-To", cause) in links_of(document)
    assert [tuple(map(document.text_of, p)) for p in definition_pairs(document)] == [
        ("frost wedging", cause)
    ]


@pytest.mark.parametrize("name", ["bilstm", "transformer", "classifier", "pointer"])
def test_allennlps_own_route_from_python(request, tmp_path, name):
    path = FIXTURES / f"formats/1/{name}.tar.gz"
    predictor = Predictor.from_path(
        path if path.exists() else request.getfixturevalue("pointer_archive")
    )
    record = predictor.predict(sentence=LEARNED)
    assert record["text"] == LEARNED and "definition_probability" in record
    assert record == predictor.predict(text=LEARNED) == predictor.predict(LEARNED)

    # As `--use-dataset-reader` does, on text without labels.
    line = {"text": LEARNED} | ({"pairs": []} if name == "pointer" else {})
    (tmp_path / "a.jsonl").write_text(json.dumps(line))
    [instance] = predictor._dataset_reader.read(tmp_path / "a.jsonl")
    assert_same_records(predictor.predict_instance(instance), record)
