"""Every shipped config is built and takes a training step, on stand-ins for what it downloads."""

import json

import pytest
from allennlp.commands.train import TrainModel
from allennlp.common import Params

from tests.helpers import FIXTURES, ROOT

FOLDER = ROOT / "training_config"
CONFIGS = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.jsonnet"))


def with_stand_ins(name, encoder, folder):
    """The stand-ins are hidden fields, which a config that has no use for them ignores."""
    stand_ins = {
        "transformer": str(encoder),
        "word_vectors": str(FIXTURES / "vectors.txt"),
        "word_vector_dim": 4,
    }
    fields = ", ".join(f"{key}:: {json.dumps(value)}" for key, value in stand_ins.items())
    file = folder / "config.jsonnet"
    file.write_text(f"(import {json.dumps(str(FOLDER / name))}) {{ {fields} }}")
    return Params.from_file(file)


def build(name, encoder, folder):
    config = with_stand_ins(name, encoder, folder)
    data = FIXTURES / "records.jsonl"
    if config["dataset_reader"]["type"] == "marked":
        data = FIXTURES / "marked.jsonl"
        # These come from a teacher's run, and have their own tests.
        config["dataset_reader"].pop("teacher", None)
        for pruned in ("layer_sizes", "initializer"):
            config["model"].pop(pruned, None)
    config["train_data_path"] = config["validation_data_path"] = str(data)
    for outside_the_run in ("random_seed", "numpy_seed", "pytorch_seed", "include_in_archive"):
        config.pop(outside_the_run, None)
    return TrainModel.from_params(config, serialization_dir=str(folder), local_rank=0)


# Fine-tuning needs an archive, and has its own tests.
@pytest.mark.parametrize("name", [name for name in CONFIGS if name != "fine_tune.jsonnet"])
def test_a_config_takes_a_training_step(name, tiny_encoder, tmp_path):
    run = build(name, tiny_encoder, tmp_path)
    trainer = run.trainer
    loss = trainer.batch_outputs(next(iter(trainer.data_loader)), for_training=True)["loss"]
    loss.backward()
    trainer.optimizer.step()
    assert loss.isfinite()
    assert any(weights.grad is not None for weights in run.model.parameters())


@pytest.mark.parametrize("corpus", ["textbook", "contract", "w00", "wcl"])
def test_the_first_papers_configs_have_the_settings_that_it_states(corpus):
    config = Params.from_file(FOLDER / f"papers/veyseh_{corpus}.jsonnet").as_dict(quiet=True)
    model, trainer = config["model"], config["trainer"]
    inputs = model["text_field_embedder"]["token_embedders"]
    assert {name: own["embedding_dim"] for name, own in inputs.items()} == {
        "tokens": 300,
        "pos": 50,
    }
    assert not config["vocabulary"]["min_count"]
    weights = {k: v["weight"] for k, v in model.items() if isinstance(v, dict) and "weight" in v}
    assert (weights.pop("sentence_classifier"), list(weights.values())) == (10, [1] * 4)
    assert (model["joint_decoding"], model["threshold"], model["label_bonus"]) == (False, 0.5, {})
    assert trainer["optimizer"] == {"type": "adam", "lr": 0.003}
    assert not trainer.get("moving_average") and not trainer.get("patience")
    assert (config["validation_data_path"] is None) == (corpus in ("w00", "wcl"))


def test_the_text_level_gcn_has_a_rate_of_its_own(tiny_encoder, tmp_path):
    run = build("papers/singh_gcn.jsonnet", tiny_encoder, tmp_path)
    groups = run.trainer.optimizer.param_groups
    rates = {weights: group["initial_lr"] for group in groups for weights in group["params"]}
    assert {
        (name.split(".")[0], rates[weights])
        for name, weights in run.model.named_parameters()
        if weights.requires_grad
    } == {("word_embedder", 1e-3), ("graph_encoder", 1e-3), ("transformer", 2e-5), ("head", 2e-5)}


def test_every_library_is_imported_by_a_config():
    configs = "".join((FOLDER / name).read_text() for name in CONFIGS)
    assert [path.name for path in FOLDER.rglob("*.libsonnet") if path.name not in configs] == []
