import json
import os
import socket
import subprocess
import sys

import pytest

from tests.helpers import FIXTURES


def allennlp(*arguments):
    command = [sys.executable, "-m", "allennlp", *map(str, arguments)]
    subprocess.run(command, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"}, timeout=600)


def test_two_processes_report_the_figures_of_all_the_data(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {
        "distributed": {"cuda_devices": [-1, -1], "master_port": port},
        "train_data_path": "sample:train",
        "validation_data_path": "sample:dev",
        "trainer.num_epochs": 2,
        "model.relation_scorer": {},
        # The ranks get 10 sentences each, in batches of which some hold no definition.
        "validation_data_loader.batch_size": 2,
    }
    run, figures = tmp_path / "run", tmp_path / "figures.json"
    allennlp("train", FIXTURES / "configs/joint.jsonnet", "-s", run, "-o", json.dumps(settings))
    allennlp("evaluate", run / "model.tar.gz", "sample:dev", "--output-file", figures)
    trained, alone = (json.loads(file.read_text()) for file in (run / "metrics.json", figures))
    assert 0 < alone["token_f1"] < 1
    for name in ("span_f1", "token_f1", "sentence_f1", "pair_f1", "tagging_loss"):
        assert trained[f"best_validation_{name}"] == pytest.approx(alone[name], rel=1e-4)
