import json
import shlex
from pathlib import Path

import pytest
import yaml

from defext_allennlp.apps.commands.main import main
from tests.helpers import ROOT

UNUSED = "The quay is long.\n\n1.9 “Spare Part” means a part in stock.\n"


@pytest.fixture(autouse=True)
def lease(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lease.txt").write_text(UNUSED)


def test_a_finding_in_both_formats(capsys):
    message = "“Spare Part” is defined in clause 1.9 and never used."
    assert main(["check", "lease.txt"]) == 1
    assert capsys.readouterr().out == f"lease.txt:3:6: unused: {message}\n"
    assert main(["check", "lease.txt", "--format", "jsonl"]) == 1
    expected = {"rule": "unused", "term": "Spare Part", "source": "lease.txt", "span": [24, 34]}
    assert json.loads(capsys.readouterr().out).items() >= (expected | {"message": message}).items()


@pytest.mark.parametrize(
    "name, text, place",
    [
        ("a.md", "# Quay\n\nIt is *long*.\nA **“Spare\nPart”** means a part.\n", "4:6"),
        ("a.rst", "Quay\n====\n\nIt is *long*.\nA “Spare Part” means a part.\n", "5:4"),
        ("a.tex", "\\section{Quay}\n\nIt is \\emph{long}.\nA ``Spare Part'' means a part.", "4:5"),
    ],
)
def test_line_and_column_are_those_of_the_file(name, text, place, capsys):
    Path(name).write_text(text)
    assert main(["check", name]) == 1
    assert capsys.readouterr().out.startswith(f"{name}:{place}: unused: ")


def test_another_file_or_a_decision_settles_it():
    Path("order.txt").write_text("Send one Spare Part to the quay.")
    Path("glossary.yaml").write_text("Spare Part:\n  ignore: unused\n")
    assert main(["check", "lease.txt", "order.txt"]) == 0
    assert main(["check", "lease.txt", "order.txt", "--per-source"]) == 1
    assert main(["check", "lease.txt", "--decisions", "glossary.yaml"]) == 0


@pytest.mark.parametrize("more", [["gone.txt"], ["--decisions", "gone.yaml"], ["bad.docx"]])
def test_a_failure_is_told_from_a_finding(more, capsys):
    Path("bad.docx").write_text("no zip")
    assert main(["check", "lease.txt", *more]) == 2
    errors = capsys.readouterr().err
    assert more[-1] in errors and "Traceback" not in errors


def test_the_hooks_run():
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        assert main([*shlex.split(hook["entry"])[1:], *hook.get("args", ["lease.txt"])]) == 1


def test_extract_counts_uses_together_or_by_source(capsys):
    Path("order.txt").write_text("Send two Spare Parts to the quay.")
    for options, count in ([], 1), (["--per-source"], 0):
        assert main(["extract", "lease.txt", "order.txt", *options]) == 0
        entries = map(json.loads, capsys.readouterr().out.splitlines())
        assert [own["uses"]["count"] for own in entries if own["term"] == "Spare Part"] == [count]
