import json

import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record, read_jsonl
from defext_allennlp.corpora.splits import FORMATS
from tests.helpers import CORPUS_FIXTURES, FIXTURES, spans_of

TEXT = "A kiln is an oven."
TERM = {"label": "Term", "start": 2, "end": 6}
DEFINITION = {"label": "Definition", "start": 10, "end": 17}


def read(**record):
    return from_record(record, Repairs())


def test_no_definition_is_not_the_same_as_not_labelled():
    positive, negative, unlabelled = read_jsonl(FIXTURES / "records.jsonl")
    assert spans_of(positive) == [("Term", "crêpe"), ("Definition", "a thin pancake")]
    assert (negative.spans, [s.is_definition for s in negative.sentences]) == ((), [False, False])
    assert (unlabelled.spans, unlabelled.sentences[0].is_definition) == (None, None)


@pytest.mark.parametrize("kind, path", CORPUS_FIXTURES)
def test_every_corpus_round_trips(kind, path):
    for document in FORMATS[kind](FIXTURES / path):
        assert read(**json.loads(json.dumps(to_record(document)))) == document


def test_corrected_spans_overrule_the_stale_parts_of_a_prediction():
    record = to_record(read(text=TEXT, spans=[TERM, DEFINITION]))
    record["definition_probability"] = record["sentences"][0]["definition_probability"] = 0.9
    corrected = read(**record | {"spans": []})
    assert (corrected.spans, corrected.sentences[0].is_definition) == ((), False)


def test_an_edited_text_is_tokenised_afresh():
    assert read(text=TEXT, tokens=["A", "kin"], spans=[TERM]).sentences[0].words[1] == "kiln"


def test_tags_serve_when_there_are_no_spans():
    document = read(tokens=["Kilns", "are", "ovens"], tags=["B-Term", "O", "B-Definition"])
    assert spans_of(document) == [("Term", "Kilns"), ("Definition", "ovens")]


def test_tokens_and_sentences_give_way_to_spans():
    repairs = Repairs()
    spans = [
        {"label": "Term", "start": 0, "end": 4},
        {"label": "Definition", "start": 5, "end": 20},
    ]
    document = from_record({"text": "Kilns bake. It glows", "spans": spans}, repairs)
    assert [s.words for s in document.sentences] == [("Kiln", "s", "bake", ".", "It", "glows")]
    assert spans_of(document) == [("Term", "Kiln"), ("Definition", "bake. It glows")]
    assert sorted((+repairs).values()) == [1, 1, 1]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("{'text': 1}", "expected one JSON object on each line"),
        ("[1]", "expected a JSON object"),
        ({"spans": []}, "needs a 'sentence', 'text' or 'tokens'"),
        ({"text": 7}, "'text': Input should be a valid string"),
        ({"text": TEXT, "spans": [{"label": "Term", "start": 2}]}, "'spans.0.end': Field required"),
        ({"text": TEXT, "spans": [TERM | {"end": 99}]}, "not a part of the text's 18 characters"),
        ({"text": TEXT, "spans": [TERM | {"text": "oven"}]}, "covers 'kiln', but its 'text' is"),
        ({"tokens": ["a"], "tags": ["O", "O"]}, "a BIO tag for each of the 1 tokens"),
        (
            {
                "text": TEXT,
                "spans": [TERM],
                "relations": [{"label": "AKA", "source": 1, "target": 0}],
            },
            "does not fit the record's 1 spans",
        ),
    ],
)
def test_a_bad_line_gives_file_line_and_cause(tmp_path, line, cause):
    text = line if isinstance(line, str) else json.dumps(line)
    (tmp_path / "a.jsonl").write_text(f'{{"text": "Fine."}}\n{text}\n')
    with pytest.raises(InputError, match=f"a.jsonl, line 2: .*{cause}"):
        read_jsonl(tmp_path)


def test_failed_predictions_are_left_out_and_counted(tmp_path, caplog):
    (tmp_path / "a.jsonl").write_text('{"error": "too long"}\n{"text": "Fine."}\n')
    assert len(read_jsonl(tmp_path)) == 1
    assert "1 records of failed predictions" in caplog.text


def test_a_predicted_relation_whose_spans_have_moved_is_refused():
    link = {"label": "Direct-Defines", "source": 1, "target": 0, "score": 0.9}
    assert len(read(text=TEXT, spans=[TERM, DEFINITION], relations=[link]).relations) == 1
    with pytest.raises(InputError, match="renumber 'relations'"):
        read(text=TEXT, spans=[DEFINITION, TERM], relations=[link])
