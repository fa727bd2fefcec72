import json
import shutil

import pytest
import torch
from allennlp.models import load_archive

from defext_allennlp import InputError
from defext_allennlp.plugin.archives import load_predictor
from defext_allennlp.plugin.studies.configs import read_config
from tests.helpers import FIXTURES, RIVERS, ROOT

CONFIG = ROOT / "training_config/fine_tune.jsonnet"
STORED = FIXTURES / "formats/1"


def overrides(base, data="fixtures/annotated/doccano.jsonl", **more):
    paths = {"train_data_path": data, "validation_data_path": data}
    return json.dumps({"model.archive_file": str(base), "trainer.num_epochs": 1} | paths | more)


@pytest.mark.parametrize("name", ["bilstm", "transformer", "classifier", "pointer"])
def test_a_fine_tuned_archive_starts_from_the_old_and_stands_alone(train, request, tmp_path, name):
    source, data = STORED / f"{name}.tar.gz", "fixtures/annotated/doccano.jsonl"
    if name == "pointer":
        source, data = request.getfixturevalue("pointer_archive"), "fixtures/marked.jsonl"
    base = shutil.copy(source, tmp_path / "base.tar.gz")
    slowly = {"trainer.optimizer": {"type": "adam", "lr": 1e-5}}
    tuned = train(CONFIG, tmp_path / "run", overrides(base, data, **slowly))
    moved = tuned.rename(tmp_path / "moved.tar.gz")
    base.unlink()
    shutil.rmtree(tmp_path / "run")

    before, after = (load_predictor(path, needs_spans=False) for path in (source, moved))
    assert after.predict(RIVERS).get("tags") == before.predict(RIVERS).get("tags")
    assert after._model.vocab == before._model.vocab
    old, new = (dict(own._model.named_parameters()) for own in (before, after))
    assert all(torch.allclose(old[key], new[key], atol=1e-3) for key in old)
    assert not all(torch.equal(old[key], new[key]) for key in old)


def test_it_can_be_recovered_and_repeated_with_changed_settings(train, tmp_path):
    settings = overrides(STORED / "transformer.tar.gz", **{"model.threshold": 0.2})
    train(CONFIG, tmp_path / "first", settings)
    first = train(CONFIG, tmp_path / "first", settings, recover=True)
    second = train(CONFIG, tmp_path / "second", overrides(first))
    assert load_archive(second).model.threshold == 0.2


def test_a_study_sees_the_whole_config():
    config = read_config(CONFIG, overrides(STORED / "bilstm.tar.gz"))
    assert config["model"]["type"] == "joint_definition_extractor"


def test_force_does_not_delete_the_archive(train, tmp_path):
    base = shutil.copy(STORED / "bilstm.tar.gz", tmp_path / "model.tar.gz")
    with pytest.raises(InputError, match="into a new folder"):
        train(CONFIG, tmp_path, overrides(base), force=True)
    assert base.exists()


@pytest.mark.parametrize(
    "base, more, cause",
    [
        (STORED / "absent.tar.gz", {}, "Cannot fine-tune"),
        (STORED / "records.jsonl", {}, "Cannot fine-tune"),
        (STORED / "exported", {}, "not a training's archive"),
        (STORED / "bilstm.tar.gz", {"dataset_reader": {"labels": ["New"]}}, "cannot add labels"),
    ],
)
def test_what_cannot_be_fine_tuned_says_why(train, tmp_path, base, more, cause):
    with pytest.raises(InputError, match=cause):
        train(CONFIG, tmp_path / "run", overrides(base, **more))
