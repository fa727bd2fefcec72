import json
import subprocess
import sys
from pathlib import Path

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.corpora.jsonl import read_jsonl
from tests.fake_proposer import use_fake_proposer
from tests.helpers import links_of

DEFEXT = Path(sys.executable).with_name("defext")
KILN = "A kiln is an insulated oven in which pottery is fired."
FEE = "“Fee” means the charge for a firing."


@pytest.fixture
def extract(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(f"{KILN}\n\nWe open it on Friday.\n\n{FEE}", encoding="utf-8")

    def run(*arguments, status=0):
        assert main(["extract", *arguments]) == status
        return capsys.readouterr()

    return run


def terms(output):
    return [json.loads(line)["term"] for line in output.splitlines()]


def test_standard_input_to_jsonl():
    result = subprocess.run([DEFEXT, "extract"], input=KILN, text=True, capture_output=True)
    entry = json.loads(result.stdout)
    assert (entry["term_span"], entry["definition_span"]) == ([2, 6], [10, 53])
    assert (entry["source"], entry["context"], result.stderr) == ("<stdin>", KILN, "")


@pytest.mark.parametrize(
    "name, opening",
    [
        ("g.jsonl", '{"term": "Fee"'),
        ("G.CSV", '\ufeff"term"'),
        ("g.md", "# Glossary"),
        ("new/g.html", "<!doctype html>"),
        ("g.tsv", "#separator:tab"),
        ("g.records.jsonl", '{"id": "a.txt:0"'),
    ],
)
def test_the_format_follows_the_extension(extract, name, opening):
    assert f"to {name}" in extract("a.txt", "-o", name).err
    assert Path(name).read_text("utf-8").startswith(opening)


def test_key_terms(extract, monkeypatch):
    use_fake_proposer(monkeypatch)
    assert terms(extract("a.txt", "--key-terms").out) == ["kiln"]
    Path("b.txt").write_text(FEE, encoding="utf-8")
    assert extract("b.txt", "--key-terms") == ("", "Found no key terms.\n")


def test_files_are_merged_unless_asked_otherwise(extract, monkeypatch):
    use_fake_proposer(monkeypatch)
    Path("b.md").write_text("“Fees” means the sums due.", encoding="utf-8")
    assert terms(extract(".").out) == ["Fee", "kiln"]
    assert terms(extract(".", "--per-source").out) == ["Fee", "kiln", "Fees"]


def test_records_are_training_data(extract):
    extract("a.txt", "--format", "records", "-o", "out.jsonl")
    kiln, friday, fee = read_jsonl(Path("out.jsonl"))
    assert (kiln.text, friday.spans) == (KILN, ())
    assert links_of(fee) == {("the charge for a firing", "Direct-Defines", "Fee")}


def test_finding_nothing_is_said_and_is_no_error(extract):
    Path("b.txt").write_text("We open on Friday.")
    assert extract("b.txt") == ("", "Found no definitions.\n")


def test_a_bad_file_among_good_ones_loses_nothing(extract, caplog):
    Path("b.pdf").write_text("not a PDF")
    assert terms(extract("b.pdf", "a.txt", "c.txt", status=1).out) == ["Fee", "kiln"]
    assert "b.pdf: it is damaged" in caplog.text and "c.txt: No such file" in caplog.text


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["missing.txt", "-o", "old.csv"], "Nothing could be read"),
        (["a.txt", "-o", "old.csv", "--model", "nowhere"], "no model at nowhere"),
        (["a.txt", "-o", "a.txt"], "one of the inputs"),
        (["a.txt", "-o", "g.xlsx"], "does not say which format"),
        (["a.txt", "-o", "old.csv/g.csv"], "Cannot write"),
    ],
)
def test_a_refusal_leaves_the_files_as_they_were(extract, arguments, message):
    Path("old.csv").write_text("old")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert message in extract(*arguments, status=1).err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
