import io
import sys
import tarfile

import pytest
import torch
from allennlp.data.token_indexers import PretrainedTransformerIndexer
from allennlp.models.archival import extracted_archive
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.moving_average import ExponentialMovingAverage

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


def test_stock_transformer_indexers_load(tiny_encoder):
    assert PretrainedTransformerIndexer(str(tiny_encoder))._num_added_start_tokens == 1


def test_a_recovered_moving_average_follows_the_live_parameters():
    saved, live = (torch.nn.Parameter(torch.tensor([value])) for value in (2.0, 4.0))
    average = ExponentialMovingAverage([("weight", live)], decay=0.5)
    average.load_state_dict(ExponentialMovingAverage([("weight", saved)]).state_dict())
    average.apply()
    average.assign_average_value()
    assert live.item() == 3


def test_recovery_with_a_cosine_schedule_from_a_truncated_checkpoint(train, tmp_path):
    config = FIXTURES / "configs/joint.jsonnet"
    overrides = {
        "trainer.num_epochs": 3,
        "trainer.checkpointer": {},
        "trainer.learning_rate_scheduler": {"type": "cosine", "t_initial": 3},
    }
    train(config, tmp_path, overrides).unlink()
    newest = tmp_path / "training_state_e3_b0.th"
    newest.write_bytes(newest.read_bytes()[:1000])
    assert train(config, tmp_path, overrides, recover=True).is_file()
    assert torch.load(newest)["epochs_completed"] == 3


def test_reduce_on_plateau_works():
    optimizer = torch.optim.SGD([torch.nn.Parameter(torch.zeros(1))], lr=1)
    scheduler = LearningRateScheduler.by_name("reduce_on_plateau")(optimizer, patience=0)
    scheduler.step(1.0)
    scheduler.step(2.0)
    assert optimizer.param_groups[0]["lr"] == 0.1


def test_an_archive_cannot_write_outside_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("../escaped"), io.BytesIO())
    with pytest.raises(tarfile.FilterError), extracted_archive(tmp_path / "model.tar.gz"):
        pass
    assert not (tmp_path / "escaped").exists()
