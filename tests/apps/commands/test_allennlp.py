"""The stock command in a process of its own, from a folder with no corpus and no plugin file."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.helpers import FIXTURES


@pytest.fixture
def allennlp(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "allennlp", *map(str, arguments)]
        command += ["--include-package", "defext_allennlp"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_predict_gives_a_record_for_each_line_even_if_it_does_not_decode(
    allennlp, archive, tmp_path
):
    shutil.copy(archive, tmp_path)
    lines = b'\xef\xbb\xbf{"id": 1, "sentence": ""}\r\n\r\ncaf\xe9\r\nRivers shape the land.'
    (tmp_path / "in.txt").write_bytes(lines)
    result = allennlp(
        "predict", "model.tar.gz", "in.txt", "--output-file", "out", "--batch-size", 2
    )
    assert result.returncode == 0, result.stderr
    empty, undecodable, plain = map(json.loads, (tmp_path / "out").read_text().splitlines())
    assert (empty["id"], plain["text"]) == (1, "Rivers shape the land.")
    assert "not UTF-8" in undecodable["error"]
    assert "nltk" not in result.stderr


def test_evaluate(allennlp, joint_archive, tmp_path):
    result = allennlp(
        "evaluate",
        joint_archive,
        FIXTURES / "deft",
        "--output-file=out",
        "--batch-size=3",
        "--predictions-output-file=batches",
    )
    assert result.returncode == 0, result.stderr
    assert json.loads((tmp_path / "out").read_text())["span_f1"] == 1
    batch = json.loads((tmp_path / "batches").read_text().splitlines()[0])
    for gold_or_predicted in ("window", "prediction"):
        assert batch[gold_or_predicted][2]["spans"][0]["text"] == "meander"


def test_bad_training_data_gives_a_message_and_no_traceback(allennlp, tmp_path):
    (tmp_path / "bad.deft").write_text("one column\n")
    overrides = json.dumps({"train_data_path": "bad.deft"})
    result = allennlp("train", FIXTURES / "configs/joint.jsonnet", "-s", "run", "-o", overrides)
    assert result.returncode == 1
    assert "error: bad.deft, line 1: expected 4, 5, 6 or 8" in result.stderr
    assert "Traceback" not in result.stdout + result.stderr


def test_the_package_and_its_command_import_nothing_heavy():
    code = "import sys, defext_allennlp.apps.commands.main; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "allennlp", "spacy"} & set(modules)
