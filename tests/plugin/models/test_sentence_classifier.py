import json

import pytest
import torch
from allennlp.common import Params
from transformers import AutoModel

from defext_allennlp.apps.commands.main import main
from defext_allennlp.plugin.archives import load_predictor
from tests.helpers import FIXTURES, ROOT, assert_same_records

PAPERS = ROOT / "training_config/papers"


@pytest.fixture(scope="module")
def classifier(train, tiny_encoder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TINY_ENCODER", str(tiny_encoder))
        return train(FIXTURES / "configs/classifier.jsonnet", tmp_path_factory.mktemp("classifier"))


def on_fixtures(name, folder, settings):
    data = "train_data_path: 'fixtures/deft', validation_data_path: 'fixtures/deft'"
    config = folder / f"{name}.jsonnet"
    config.write_text(f"(import '{PAPERS / name}.jsonnet') {{ {data}, {settings} }}")
    return config


def test_it_learns(classifier):
    metrics = json.loads(classifier.with_name("metrics.json").read_text())
    assert metrics["best_validation_sentence_f1"] > 0.9


def test_raw_sentences_get_a_verdict_and_no_spans_in_any_batch(classifier):
    predictor = load_predictor(classifier, needs_spans=False)
    lines = [{"text": text} for text in ("A meander is a bend.", "Ice", "so long " * 90, "12.")]
    records = predictor.predict_batch_json(lines)
    assert_same_records(records, list(map(predictor.predict_json, lines)))
    assert all(
        "is_definition" in r and not {"spans", "tags", "relations"} & set(r) for r in records
    )
    assert records[-1]["definition_probability"] == 0


def test_it_does_subtask_1_and_says_why_not_the_others(classifier, tmp_path, capsys):
    gold = FIXTURES / "defteval_sentences"
    predict = ["defteval", "predict", f"--model={classifier}", f"--output={tmp_path}"]
    assert main([*predict, "--subtask=1", f"--input={gold}", "--no-context"]) == 0
    assert (
        main(["defteval", "score", "--subtask=1", f"--gold={gold}", f"--predicted={tmp_path}"]) == 0
    )
    assert main([*predict, "--subtask=2", "--input=fixtures/deft"]) == 1
    assert "only classifies sentences" in capsys.readouterr().err


def test_the_adapted_encoder_serves_both_models(train, tiny_encoder, tmp_path, monkeypatch):
    settings = f"transformer: '{tiny_encoder}', epochs: 30, learning_rate: 0.01"
    train(on_fixtures("singh_language_model", tmp_path, settings), tmp_path / "lm")
    first, last = (
        json.loads((tmp_path / f"lm/metrics_epoch_{n}.json").read_text()) for n in (0, 29)
    )
    assert last["training_loss"] < first["training_loss"] - 0.5
    adapted = tmp_path / "lm/adapted"
    before, after = (AutoModel.from_pretrained(f).encoder.layer[0] for f in (tiny_encoder, adapted))
    assert not torch.equal(before.output.dense.weight, after.output.dense.weight)

    config = on_fixtures("singh_adapted", tmp_path, f"transformer: '{adapted}', epochs: 1")
    assert train(config, tmp_path / "classifier").exists()
    monkeypatch.setenv("TINY_ENCODER", str(adapted))
    one_epoch = '{"trainer.num_epochs": 1}'
    assert train(FIXTURES / "configs/exportable.jsonnet", tmp_path / "joint", one_epoch).exists()


@pytest.mark.parametrize("name", ["veyseh_contract", "veyseh_textbook_bert"])
def test_the_first_papers_configs_train(train, tiny_encoder, tmp_path, name):
    settings = f"""transformer:: '{tiny_encoder}', epochs: 1, hidden_dim: 8,
        word_vectors: 'fixtures/vectors.txt', word_vector_dim: 4"""
    archive = train(on_fixtures(name, tmp_path, settings), tmp_path / "run")
    assert "spans" in load_predictor(archive).predict("A kiln is an oven.")


@pytest.mark.parametrize("config", sorted(PAPERS.glob("*.jsonnet")), ids=lambda path: path.stem)
def test_every_config_of_the_papers_evaluates(config):
    assert Params.from_file(config)["model"]["type"]
