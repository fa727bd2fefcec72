import json
import os
import signal
from pathlib import Path

import pyarrow
import pytest
import ray
from pyarrow import parquet
from ray import cloudpickle

from defext_allennlp.apps import ray_data
from defext_allennlp.apps.commands.main import main
from tests import fake_proposer


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        ray.init(
            "local",
            num_cpus=2,
            include_dashboard=False,
            object_store_memory=200_000_000,
            _node_ip_address="127.0.0.1",
        )
        yield
        ray.shutdown()


@pytest.fixture
def expected(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    rows = [{"id": n, "text": f"“Shelf {n}” means the shelf that is {n} high."} for n in range(150)]
    parquet.write_table(pyarrow.Table.from_pylist(rows[:75]), "in/a.parquet")
    Path("in/b.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows[75:]))
    Path("in/c.md").write_text("# Fees\n\n“Fee” means the charge.\n\n“Fee” means the sums due.")
    assert main(["extract", "in", "--per-source", "-o", "one.jsonl"]) == 0
    lines = sorted(Path("one.jsonl").read_text().splitlines())
    assert len(lines) == 151
    return lines


def written():
    return sorted(line for file in Path("out").iterdir() for line in file.read_text().splitlines())


@pytest.mark.filterwarnings("error::ray.util.annotations.RayDeprecationWarning")
def test_parquet_out_and_a_bad_file(expected, caplog):
    Path("in/d.pdf").write_text("not a PDF")
    Path("in/e.txt").write_text("Un four est un appareil qui sert à cuire la poterie.")
    assert main(["ray", "in", "-o", "out", "--format=parquet"]) == 1
    assert "in/e.txt: the language seems to be 'fr'" in caplog.text
    assert "in/d.pdf: it is damaged" in caplog.text
    wanted = list(map(json.loads, expected))
    for other in (other for entry in wanted for other in entry["others"]):
        del other["others"]
    assert sorted(parquet.read_table("out").to_pylist(), key=str) == sorted(wanted, key=str)


def test_a_killed_worker_changes_nothing(expected, tmp_path, monkeypatch):
    killed, loads = tmp_path / "killed", tmp_path / "loads"

    class Doomed(ray_data._Actor):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            with loads.open("a") as file:
                file.write("x")

        def __call__(self, batch):
            if not killed.exists():
                killed.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().__call__(batch)

    monkeypatch.setattr(ray_data, "_Actor", Doomed)
    assert main(["ray", "in", "-o", "out", "--workers=1"]) == 0
    assert written() == expected
    assert loads.read_text() == "xx"


def test_key_terms(expected, monkeypatch):
    class Faked(ray_data._Actor):
        def __init__(self, pipeline, failures):
            vars(pipeline)["_proposer"] = fake_proposer.FakeProposer()
            super().__init__(pipeline, failures)

    cloudpickle.register_pickle_by_value(fake_proposer)
    monkeypatch.setattr(ray_data, "_Actor", Faked)
    Path("in/d.txt").write_text("A kiln is an oven for clay.")
    assert main(["ray", "in", "-o", "out", "--workers=1", "--key-terms"]) == 0
    assert [json.loads(line)["term"] for line in written()] == ["kiln"]
