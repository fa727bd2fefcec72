import json
from dataclasses import replace

import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.splits import read_documents
from defext_allennlp.evaluation.predictions import Predictions
from tests.helpers import CORPUS_FIXTURES, FIXTURES, marked

GOLD = marked("A [Term|café] is [Definition|a shop]. We left.", [("Direct-Defines", 1, 0)])


@pytest.mark.parametrize("reader, name", CORPUS_FIXTURES)
def test_every_corpus_is_read_back_as_written(reader, name, tmp_path):
    gold = read_documents(str(FIXTURES / name), reader)
    labels = sorted({span.label for document in gold for span in document.spans or ()})
    Predictions(gold, gold, labels).write(tmp_path / "saved")
    assert Predictions.read(tmp_path / "saved") == Predictions(gold, gold, labels)


def test_a_verdict_that_goes_against_the_spans_is_kept(tmp_path):
    sentences = tuple(replace(s, is_definition=False, probability=0.25) for s in GOLD.sentences)
    saved = Predictions([GOLD], [replace(GOLD, sentences=sentences)], ["Term", "Definition"])
    saved.write(tmp_path / "saved")
    assert Predictions.read(tmp_path / "saved") == saved
    assert '"text": "café"' in (tmp_path / "saved").read_text("utf-8")


SENTENCES = [{"start": 0}, {"start": 18}]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"gold": None}, "not a line of saved predictions"),
        ({"tokens": ["B"]}, "does not match"),
        ({"predicted": {"sentences": [{"start": 0}]}}, "different sentences"),
        ({"predicted": {"sentences": [{"start": 1}]}}, "where a token does"),
        (
            {"gold": {"sentences": SENTENCES, "spans": [{"label": "X", "start": 2, "end": 4}]}},
            "not whole tokens",
        ),
    ],
)
def test_a_bad_line_is_named(change, message, tmp_path):
    path = tmp_path / "saved"
    Predictions([GOLD], [GOLD], []).write(path)
    line = path.read_text("utf-8")
    path.write_text(line + json.dumps(json.loads(line) | change), "utf-8")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        Predictions.read(path)
