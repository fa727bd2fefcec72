import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.documents.readers import text as plain
from defext_allennlp.glossary.pipeline import Pipeline
from tests.fake_proposer import use_fake_proposer

DEFEXT = Path(sys.executable).with_name("defext")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name in "abcd":
        text = (
            f"“Fee {name}” means the charge for shelf {name}.\n\nA kiln is an oven for {name} pots."
        )
        Path(f"in/{name}.txt").write_text(text, encoding="utf-8")
    Path("out.jsonl").write_text("old")


def extract(*arguments, output="out.jsonl"):
    assert main(["extract", *arguments, "-o", output]) == 0
    return Path(output).read_text("utf-8")


@pytest.fixture
def fake_model(monkeypatch):
    use_fake_proposer(monkeypatch)


def spy(monkeypatch, interrupt_at=None):
    seen, original = [], Pipeline._propose

    def propose(pipeline, stretch):
        if stretch.source.name == interrupt_at:
            raise KeyboardInterrupt
        seen.append(stretch.source.name)
        return original(pipeline, stretch)

    monkeypatch.setattr(Pipeline, "_propose", propose)
    return seen


def interrupt(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        spy(patch, "in/c.txt")
        assert main(["extract", "in", "-o", "out.jsonl", *arguments]) == 130


@pytest.mark.parametrize("name", ["jsonl", "records"])
def test_workers_give_the_same_output(name):
    assert extract("in", "--format", name, "--workers=2") == extract("in", "--format", name)


@pytest.mark.parametrize("name", ["jsonl", "records", "html"])
def test_an_interrupted_run_goes_on(fake_model, monkeypatch, name):
    whole = extract("in", "--format", name, output="whole")
    interrupt("--format", name)
    assert Path("out.jsonl").read_text() == "old"
    seen = spy(monkeypatch)
    assert extract("in", "--format", name) == whole
    assert seen == ["in/c.txt", "in/d.txt"]
    assert sorted(map(str, Path().iterdir())) == ["in", "out.jsonl", "whole"]


def test_a_changed_file_or_setting_is_done_again(fake_model, monkeypatch):
    interrupt()
    Path("in/a.txt").write_text("“Levy” means the charge for clay.", encoding="utf-8")
    seen = spy(monkeypatch)
    assert "Fee a" not in extract("in") and "in/b.txt" not in seen
    interrupt()
    seen.clear()
    extract("in", "--threshold=0.8")
    assert len(seen) == 4


@pytest.mark.parametrize("sign, status", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_real_signal_destroys_nothing(sign, status):
    os.mkfifo("slow.txt")
    process = subprocess.Popen(
        [DEFEXT, "extract", "in", "slow.txt", "-o", "out.jsonl"],
        # A shell's background job ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        stderr=subprocess.PIPE,
        text=True,
    )
    # This returns once the command has come to the pipe, and so has finished the files.
    with Path("slow.txt").open("w"):
        process.send_signal(sign)
        assert (process.communicate()[1], process.returncode) == ("", status)
    assert Path("out.jsonl").read_text() == "old"
    again = subprocess.run(
        [DEFEXT, "extract", "in", "-o", "out.jsonl"], capture_output=True, text=True
    )
    assert "finished 4 files" in again.stderr and "Wrote 5 terms" in again.stderr
    assert sorted(map(str, Path().iterdir())) == ["in", "out.jsonl", "slow.txt"]


@pytest.mark.parametrize("source", ["in", "in/a.txt"])
def test_a_full_disk_leaves_the_old_output(source):
    result = subprocess.run(
        [DEFEXT, "extract", source, "-o", "out.jsonl"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "error: Cannot write out.jsonl" in result.stderr
    assert Path("out.jsonl").read_text() == "old"


@pytest.mark.parametrize("name", ["jsonl", "table"])
def test_a_closed_pipe_is_no_fault(name):
    reader, writer = os.pipe()
    os.close(reader)
    command = [DEFEXT, "extract", "in", "--format", name]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_long_text_in_parts_keeps_its_offsets_and_headings(fake_model, monkeypatch):
    monkeypatch.setattr(plain, "PART_CHARACTERS", 200)
    lines = (f"“Shelf {n}” means the shelf that is {n} hands high." for n in range(40))
    text = "\r\n\r\n".join(["Our Shelves", *lines])
    Path("long.txt").write_bytes(text.encode())
    entries = list(map(json.loads, extract("long.txt").splitlines()))
    assert len(entries) == 40
    for entry in entries:
        assert (text[slice(*entry["term_span"])], entry["heading"]) == (
            entry["term"],
            "Our Shelves",
        )
