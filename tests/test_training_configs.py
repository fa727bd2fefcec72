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


@pytest.mark.parametrize("name", CONFIGS)
def test_a_config_takes_a_training_step(name, tiny_encoder, tmp_path):
    config = with_stand_ins(name, tiny_encoder, tmp_path)
    data = FIXTURES / "records.jsonl"
    if config["dataset_reader"]["type"] == "marked":
        data = FIXTURES / "marked.jsonl"
    config["train_data_path"] = config["validation_data_path"] = str(data)
    for outside_the_run in ("random_seed", "numpy_seed", "pytorch_seed", "include_in_archive"):
        config.pop(outside_the_run, None)
    run = TrainModel.from_params(config, serialization_dir=str(tmp_path), local_rank=0)

    trainer = run.trainer
    loss = trainer.batch_outputs(next(iter(trainer.data_loader)), for_training=True)["loss"]
    loss.backward()
    trainer.optimizer.step()
    assert loss.isfinite()
    assert any(weights.grad is not None for weights in run.model.parameters())


def test_every_library_is_imported_by_a_config():
    configs = "".join((FOLDER / name).read_text() for name in CONFIGS)
    assert [path.name for path in FOLDER.rglob("*.libsonnet") if path.name not in configs] == []
