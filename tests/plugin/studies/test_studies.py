import json
import shutil
from statistics import fmean, stdev

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.corpora.splits import read_documents
from defext_allennlp.evaluation.figures import flatten, measure
from defext_allennlp.evaluation.predictions import Predictions
from defext_allennlp.evaluation.reports import Table
from defext_allennlp.plugin.studies.ablation import variants
from defext_allennlp.plugin.studies.configs import read_config
from defext_allennlp.plugin.studies.cross_validation import fold_runs
from tests.helpers import FIXTURES, ROOT, marked

CONFIG = FIXTURES / "configs/study.jsonnet"


def cross_validate(folder, *more):
    options = ["--folds=3", "--workers=2", "--test=sample:test", f"--output={folder}"]
    return main(["cross-validate", str(CONFIG), *options, *more])


def load(path):
    return json.loads(path.read_text())


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    assert cross_validate(folder) == 0
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "moved")


@pytest.mark.parametrize("dev", ["sample:dev", None])
def test_folds_keep_training_stopping_and_scoring_apart(dev):
    documents, config = read_documents("sample:train", "jsonl"), {"validation_data_path": dev}
    runs = fold_runs(config, documents, 4, 0, [])
    parts = [{role: set(text.splitlines()) for role, text in run.data.items()} for run in runs]
    for own in parts:
        assert set(own) == {"train", "scored"} | ({"dev"} if dev else set())
        assert sum(map(len, own.values())) == len(set.union(*own.values())) == len(documents)
    assert len(set.union(*(own["scored"] for own in parts))) == len(documents)
    assert runs[0].data != fold_runs(config, documents, 4, 1, [])[0].data


def test_the_summary_is_over_the_folds(finished):
    folds = [load(finished / f"fold-{n}.json") for n in range(3)]
    values = [fold["figures"]["tagging_f1"] for fold in folds]
    figure = load(finished / "summary.json")["figures"]["tagging_f1"]
    assert (figure["mean"], figure["deviation"]) == pytest.approx(
        (fmean(values), stdev(values)), abs=1e-6
    )
    assert f"{100 * fmean(values):.1f} ±" in (finished / "summary.md").read_text()
    assert (finished / "summary.png").read_bytes().startswith(b"\x89PNG")

    first = json.loads((finished / "test_predictions.jsonl").read_text().splitlines()[0])
    mean = fmean(fold["test_probabilities"][0] for fold in folds)
    assert first["sentences"][0]["definition_probability"] == pytest.approx(mean, abs=0.001)


def test_the_results_alone_are_enough_to_resume(finished, copy):
    shutil.rmtree(copy / "runs")
    assert cross_validate(copy) == 0
    assert not (copy / "runs").exists()
    assert load(copy / "summary.json") == load(finished / "summary.json")


@pytest.mark.parametrize("change", ['--overrides={"model.dropout": 0.2}', "--seed=1", "--folds=4"])
def test_a_changed_study_is_refused(copy, change, capsys):
    assert cross_validate(copy, change) == 1
    assert "another config" in capsys.readouterr().err


def test_a_failed_run_is_reported_and_loses_no_other(copy, capsys):
    (copy / "fold-1.json").unlink()
    (copy / "runs/fold-1/training/model.tar.gz").write_text("damaged")
    assert cross_validate(copy) == 1
    assert "fold-1 failed" in capsys.readouterr().err
    summary = load(copy / "summary.json")
    assert (summary["failed"], len(summary["figures"]["span_f1"]["values"])) == (["fold-1"], 2)


def test_the_folds_predictions_cover_the_data_once(finished):
    texts = [document.text for document in Predictions.read(finished / "predictions.jsonl").gold]
    assert sorted(texts) == sorted(d.text for d in read_documents("sample:train", "jsonl"))


@pytest.fixture(scope="module")
def seeds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeds")
    options = ["--seeds=2", "--workers=2", "--test=sample:test", f"--output={folder}"]
    assert main(["repeat", str(CONFIG), *options]) == 0
    return folder


def test_each_seed_keeps_the_predictions_that_it_was_scored_on(seeds, tmp_path):
    studied = load(seeds / "summary.json")["figures"]
    assert len(set(studied["tagging_f1"]["values"])) == 2
    assert "Overlapping spans: Term" in (seeds / "summary.md").read_text()
    # From the saved predictions, and afresh from the seeds' models.
    for name, more in (("saved", []), ("afresh", ["--data=sample:test"])):
        assert main(["evaluate", str(seeds), *more, f"--output={tmp_path / name}"]) == 0
        again = load(tmp_path / name / "summary.json")["figures"]
        assert {k: own["values"] for k, own in again.items()} == {
            k: own["values"] for k, own in studied.items()
        }


def test_seeds_of_another_config_are_kept_out_of_the_folder(seeds, capsys):
    overrides = '--overrides={"random_seed": 99, "model.dropout": 0.2}'
    assert main(["repeat", str(CONFIG), overrides, "--test=sample:test", f"-o={seeds}"]) == 1
    assert "another config" in capsys.readouterr().err


def test_seeds_of_a_pointer_with_no_validation_data(tiny_encoder, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TINY_ENCODER", str(tiny_encoder))
    command = ["repeat", str(FIXTURES / "configs/pointer.jsonnet"), "--seeds=1", f"-o={tmp_path}"]
    assert main(command) == 1
    assert "Give --test" in capsys.readouterr().err
    assert main([*command, f"--test={FIXTURES / 'marked.jsonl'}"]) == 0
    assert load(tmp_path / "summary.json")["figures"]["span:Term_f1"]["mean"] > 0.5


def test_ablation(tmp_path):
    assert main(["ablate", str(CONFIG), "--seeds=2", "--workers=2", f"--output={tmp_path}"]) == 0
    rows = load(tmp_path / "summary.json")["variants"]
    full, less = (rows[row]["figures"]["tagging_f1"] for row in ("Full model", "Less SC"))
    assert len(set(full["values"] + less["values"])) == 4
    test = rows["Less SC"]["against_full"]["tagging"]
    assert test["difference"] == pytest.approx(less["mean"] - full["mean"], abs=1e-5)

    system, baseline = (map(str, tmp_path.glob(f"runs/{name}-*")) for name in ("less", "full"))
    assert main(["compare", *system, "--against", *baseline, f"-o={tmp_path / 'again'}"]) == 0
    again = load(tmp_path / "again/summary.json")["against_baseline"]["tagging"]
    assert again["difference"] == pytest.approx(test["difference"], abs=1e-5)


def test_the_variants_are_the_papers():
    model = read_config(ROOT / "training_config/papers/veyseh_textbook.jsonnet", "")["model"]
    removals, depths = variants(model)
    assert [row.split()[-1] for row in removals] == "model SC GCN DPP DLSC ILSC GSC".split()
    assert depths["2 layers"] == removals["Less DPP"]
    assert [own["gcn"]["num_layers"] for own in depths.values()] == [2, 3, 4]


def test_tagging_averages_the_tags_that_the_gold_has():
    gold = marked("[Term|Slip] is [Definition|very wet clay]")
    figures = flatten(measure([gold], [marked("[Term|Slip] is [Definition|very wet] clay")]))
    # B-Term and B-Definition score 1, and I-Definition and O score 2/3.
    expected = {"tagging_f1": 5 / 6, "tagging_without_O_f1": 8 / 9, "tagging_micro_f1": 0.8}
    assert {name: figures[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_cells_stay_text():
    table = Table("Title", [["Label"], [r"\input{a}|<b>"]])
    assert r"\textbackslash{}input\{a\}$|$$<$b$>$" in table.latex()
    assert table.markdown().endswith(r"| \\input{a}\|\<b> |")
    assert r"95\% & 1 $\pm$ 2 \\" in Table("Title", [["95%", "1 ± 2"]]).latex()


@pytest.mark.parametrize("text", ["{ a: ", "{}", "[1]"])
def test_a_bad_config_gets_a_message(tmp_path, text, capsys):
    (tmp_path / "bad.jsonnet").write_text(text)
    assert main(["ablate", str(tmp_path / "bad.jsonnet")]) == 1
    assert "bad.jsonnet" in capsys.readouterr().err
