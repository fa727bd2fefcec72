import io
import sys
import tarfile
import threading

import pytest
import torch
from allennlp.models.archival import load_archive
from allennlp.training.moving_average import ExponentialMovingAverage
from huggingface_hub.utils import build_hf_headers
from transformers import AutoConfig, AutoModel, modeling_utils, safetensors_conversion

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.compat import plain_errors
from tests.helpers import FIXTURES


def test_only_input_errors_lose_their_traceback(monkeypatch, capsys):
    monkeypatch.setattr(sys, "excepthook", lambda *_: print("traceback"))
    with pytest.raises(InputError) as caught, plain_errors():
        raise InputError("line 3 is wrong")
    sys.excepthook(InputError, caught.value, None)
    assert capsys.readouterr() == ("", "\nerror: line 3 is wrong\n")
    sys.excepthook(KeyError, KeyError(), None)
    assert capsys.readouterr().out == "traceback\n"


def test_a_recovered_moving_average_follows_the_live_parameters():
    saved, live = (torch.nn.Parameter(torch.tensor([value])) for value in (2.0, 4.0))
    average = ExponentialMovingAverage([("weight", live)], decay=0.5)
    average.load_state_dict(ExponentialMovingAverage([("weight", saved)]).state_dict())
    average.apply()
    average.assign_average_value()
    assert live.item() == 3


def test_recovery_from_a_truncated_checkpoint(train, tmp_path):
    config = FIXTURES / "configs/joint.jsonnet"
    overrides = {
        "trainer.num_epochs": 3,
        "trainer.checkpointer": {},
        "trainer.learning_rate_scheduler": {"type": "slanted_triangular"},
    }
    train(config, tmp_path, overrides).unlink()
    newest = tmp_path / "training_state_e3_b0.th"
    newest.write_bytes(newest.read_bytes()[:1000])
    assert train(config, tmp_path, overrides, recover=True).is_file()
    assert torch.load(newest)["epochs_completed"] == 3


def test_an_archive_cannot_write_outside_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("../escaped"), io.BytesIO())
    with pytest.raises(tarfile.ExtractError):
        load_archive(tmp_path / "model.tar.gz")
    assert [path.name for path in tmp_path.iterdir()] == ["model.tar.gz"]


def test_a_download_says_nothing_of_the_machine():
    assert "torch" not in build_hf_headers(token=False)["user-agent"]


def test_an_encoder_without_safetensors_is_not_sent_for_conversion(
    tiny_encoder, tmp_path, monkeypatch
):
    AutoModel.from_pretrained(tiny_encoder).save_pretrained(tmp_path, safe_serialization=False)

    def stand_in_hub(repository, name, **options):
        return str(tmp_path / name) if (tmp_path / name).exists() else None

    sent = []
    monkeypatch.setattr(modeling_utils, "cached_file", stand_in_hub)
    monkeypatch.setattr(modeling_utils, "has_file", lambda *_, **__: False)
    monkeypatch.setattr(modeling_utils, "is_offline_mode", lambda: False)
    monkeypatch.setattr(
        safetensors_conversion,
        "get_conversion_pr_reference",
        lambda api, name, **options: sent.append(name),
    )
    model = AutoModel.from_config(AutoConfig.from_pretrained(tmp_path))
    type(model).from_pretrained("someone/encoder", config=model.config)
    for thread in threading.enumerate():
        if "conversion" in thread.name:
            thread.join()
    assert sent == []
