import json
from dataclasses import replace

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.evaluation.predictions import Predictions
from tests.helpers import FIXTURES, marked

GOLD = "[Term|Kiln {}] or [Alias-Term|oast] is [Definition|an oven]."
LONG_TERM = "[Term|Kiln {} or] oast is [Definition|an oven]."
LABELS = ["Term", "Definition", "Alias-Term"]


@pytest.fixture
def save(tmp_path):
    def write(name, predicted, gold=(GOLD,) * 20, labels=LABELS, change=lambda document: document):
        sides = (
            [change(marked(t.format(n))) for n, t in enumerate(own)] for own in (gold, predicted)
        )
        Predictions(*sides, labels).write(path := tmp_path / f"{name}.jsonl")
        return path

    return write


@pytest.fixture
def summary(tmp_path_factory):
    def run(*arguments):
        folder = tmp_path_factory.mktemp("output")
        assert main([*map(str, arguments), "-o", str(folder)]) == 0
        return json.loads((folder / "summary.json").read_text()) | {"folder": folder}

    return run


def f1(summary, name):
    return summary["figures"][f"{name}_f1"]["mean"]


def test_each_label_is_scored_and_one_that_is_never_predicted_is_named(save, summary, capsys):
    saved = save("run", [LONG_TERM] * 20)
    found = summary("evaluate", saved)
    assert (f1(found, "span"), f1(found, "span_overlap")) == (0.4, 0.8)
    assert (f1(found, "span:Term"), f1(found, "span_overlap:Term")) == (0, 1)
    assert "never predicted, so all misses: Alias-Term." in capsys.readouterr().out

    mapped = summary("evaluate", saved, "--label-map", "Alias-Term=")
    assert (f1(mapped, "span"), f1(mapped, "span_overlap")) == (0.5, 1)
    assert "Alias-Term" not in capsys.readouterr().out
    assert (mapped["folder"] / "predictions.jsonl").read_text() == saved.read_text()


def test_labels_that_the_model_lacks_are_named(save, summary, capsys):
    found = summary("evaluate", save("run", [LONG_TERM] * 20, labels=LABELS[:2]))
    assert f1(found, "span") == 0.5
    assert "unknown to the model, so not scored: Alias-Term." in capsys.readouterr().out


def test_a_corpus_with_other_names_needs_a_map(save, summary, capsys):
    gold = ["[NAME|The kiln] is [GLOSS|an oven]."]
    saved = save("run", ["The [Term|kiln] is [Definition|an oven]."], gold)
    assert main(["evaluate", str(saved)]) == 1
    assert "none of the gold's labels: GLOSS, NAME" in capsys.readouterr().err
    command = ["evaluate", saved, "--label-map=NAME=Term", "--label-map=GLOSS=Definition"]
    found = summary(*command)
    assert (f1(found, "span"), f1(found, "sentence")) == (0.5, 1)
    assert f1(summary(*command, "--trim-articles"), "span") == 1


def test_the_error_page_takes_saved_predictions_and_a_map(save, tmp_path, capsys):
    command = ["errors", str(save("run", [LONG_TERM] * 20)), "-o", str(tmp_path / "page.html")]
    assert main(command) == 0
    assert "all misses: Alias-Term." in capsys.readouterr().err
    assert main([*command, "--label-map", "Alias-Term=", "Term="]) == 0
    assert "0 of 20 labelled sentences have a mistake" in (tmp_path / "page.html").read_text()


def test_a_gain_is_found_in_its_own_label(save, summary):
    better, worse = save("a", [GOLD] * 20), save("b", [GOLD] * 10 + [LONG_TERM] * 10)
    worse.write_text("".join(reversed(worse.read_text().splitlines(keepends=True))))
    found = summary("compare", better, "--against", worse)
    tests = found["against_baseline"]
    assert (tests["span:Term"]["difference"], tests["span:Term"]["p"]) == (0.5, 0.001953)
    assert tests["span:Definition"] == {"difference": 0, "low": 0, "high": 0, "p": 1}
    assert "One run shows no luck of seeds." in found["notes"][-1]
    again = summary(
        "compare", found["folder"] / "system", "--against", found["folder"] / "baseline"
    )
    assert again["against_baseline"] == tests


def test_a_group_is_drawn_whole(save, summary):
    def grouped(document):
        return replace(document, group=str(int(document.text.split()[1]) // 5))

    better = save("a", [GOLD] * 20, change=grouped)
    worse = save("b", [GOLD] * 10 + [LONG_TERM] * 10, change=grouped)
    found = summary("compare", better, "--against", worse)
    assert (found["units"], found["against_baseline"]["span:Term"]["p"]) == (4, 0.5)


def test_a_label_that_only_one_model_has_counts_for_both(save, summary):
    narrow = save("b", [LONG_TERM] * 20, labels=LABELS[:2])
    found = summary("compare", narrow, "--against", save("a", [GOLD] * 20))
    assert found["against_baseline"]["span:Alias-Term"]["difference"] == -1


def test_a_classifier_is_compared_on_sentences_alone(save, summary, tmp_path):
    tagger = save("tagger", [GOLD] * 20)
    run = Predictions.read(tagger)
    verdicts = [replace(document, spans=None) for document in run.predicted]
    Predictions(run.gold, verdicts, []).write(classifier := tmp_path / "classifier.jsonl")
    assert list(summary("compare", tagger, "--against", classifier)["gold"]) == ["sentence"]


@pytest.mark.parametrize(
    "command, message",
    [
        ("compare a.jsonl --against short.jsonl", "they have 20 and 19 documents"),
        ("compare a.jsonl --against other.jsonl", "differ in their tokens or labels"),
        ("evaluate a.jsonl a.jsonl", "named twice"),
        ("evaluate a.jsonl --data sample:dev", "only for models"),
        ("errors a.jsonl sample:dev", "only for models"),
        ("evaluate a.jsonl -o .", "is in use"),
        ("evaluate a.jsonl --label-map A=B --label-map A=C", "two names"),
        ("evaluate absent.jsonl", "no file or folder"),
        (f"evaluate {FIXTURES}/formats/1/exported", "name the data too"),
        (f"evaluate {FIXTURES}/records.jsonl", "line 1: not a line of saved predictions"),
    ],
)
def test_what_cannot_be_compared_is_refused(command, message, save, tmp_path, monkeypatch, capsys):
    save("a", [GOLD] * 20)
    save("short", [GOLD] * 19, [GOLD] * 19)
    save("other", [GOLD] * 20, [LONG_TERM] * 20)
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err


def test_an_archive_against_an_exported_model(joint_archive, summary):
    exported = FIXTURES / "formats/1/exported"
    found = summary("compare", joint_archive, "--against", exported, "--data", "sample:dev")
    assert found["documents"] == 20
    assert found["against_baseline"]["span"]["difference"] == pytest.approx(
        f1(found["system"], "span") - f1(found["baseline"], "span"), abs=1e-5
    )
