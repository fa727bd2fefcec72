"""`--decisions` and `--terms`, with a stand-in for the model."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

from defext_allennlp import Extractor
from defext_allennlp.apps.commands.main import main
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.glossary.decisions.decision import Decision
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.writers.formats import ENDING_OF
from tests.fake_proposer import use_fake_proposer
from tests.helpers import links_of

TEXT = """\
A tarn is a lake in a corrie, as you saw. A col is a mistake.

A tor may be a bare rock. A fell may be high. “Scree” means loose stones.

Walkers build a heap
of stones, the cairn or man, on top. They left the pack.
"""
DECISIONS = """\
tarn: {definition: a lake in a corrie}
col: {status: rejected}
tor: {status: accepted, wording: a bare rock}
cairn: {definition: a heap of stones, aliases: man}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    use_fake_proposer(monkeypatch)
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.txt").write_text(TEXT, "utf-8")
    Path("g.yaml").write_text(DECISIONS)


def extract(*options, output="out.jsonl"):
    assert main(["extract", "in", "--decisions", "g.yaml", "-o", output, *options]) == 0
    return list(map(json.loads, Path(output).read_text("utf-8").splitlines()))


def test_the_command_and_the_extractor_agree():
    entries = extract()
    assert [(e["term"], e["definition"], e["found_by"]) for e in entries] == [
        ("cairn", "a heap of stones", "editor"),
        ("Scree", "loose stones", "rule"),
        ("tarn", "a lake in a corrie", "rule"),
        ("tor", "a bare rock", "rule"),
    ]
    assert entries[0]["uses"]["count"] == 2
    extractor = Extractor.load(decisions="g.yaml")
    assert [entry.to_json() for entry in extractor.extract_file("in/a.txt")] == entries


def test_what_the_editor_kept_passes_any_limit():
    entries = extract("--key-terms", "--threshold", "1")
    assert [entry["term"] for entry in entries] == ["cairn", "tarn", "tor"]


@pytest.mark.parametrize("name", [n for n in ENDING_OF if "abbrev" not in n and n != "records"])
def test_every_format_is_decided(name):
    Path("in/a.txt").write_text("A col is a mistake. A col may be low.")
    output = Path(f"out{ENDING_OF[name]}")
    assert main(["extract", "in", "--decisions", "g.yaml", "-o", str(output)]) == 0
    data = (
        zipfile.ZipFile(output).read("word/document.xml") if name == "docx" else output.read_bytes()
    )
    assert b"a heap of stones" in data
    # The page shows the text too.
    assert data.count(b"a mistake") == data.count(b"be low") == (name == "html")
    assert b'"definition":"low"' not in data


def test_a_second_version_tells_what_moved_on(caplog):
    Path("g.yaml").write_text(DECISIONS + "scree: {status: accepted, wording: loose stones}")
    extract()
    assert caplog.messages == ["Added from the decisions, with no definition in the text: “cairn”"]
    caplog.clear()
    Path("in/a.txt").write_text("New. A col is a mistake. “Scree” means rubble.", "utf-8")
    assert [entry["term"] for entry in extract()] == ["cairn", "Scree", "tarn"]
    changed, gone, added = caplog.messages
    assert "“scree” has changed" in changed and "“tor” is decided" in gone and "“tarn”" in added


def test_per_source_adds_an_entry_once_and_misses_nothing(caplog):
    Path("in/b.txt").write_text("A tor is a hill.")
    entries = extract("--per-source")
    assert [entry["term"] for entry in entries] == ["Scree", "tarn", "tor", "tor", "cairn"]
    assert len(caplog.messages) == 1


def test_decisions_correct_the_labels(caplog):
    Path("g.yaml").write_text(DECISIONS + "Scree: {definition: rubble}")
    records = extract(output="out.records.jsonl")
    assert {link for r in records for link in links_of(from_record(r, Repairs()))} == {
        ("a lake in a corrie", "Direct-Defines", "tarn"),
        ("a bare rock", "Direct-Defines", "tor"),
        ("loose stones", "Direct-Defines", "Scree"),
        ("a heap of stones", "Direct-Defines", "cairn"),
        ("man", "AKA", "cairn"),
    }
    [notice] = caplog.messages
    assert "“Scree” is not labelled as decided" in notice


def test_listed_terms_get_their_best_definition_in_the_lists_order(caplog):
    Path("in/b.txt").write_text("A Scree is a slope.")
    Path("in/terms.txt").write_text('TARN\r\n\r\n"screes"\ncol\nman\npack\ntarn\n', "utf-8-sig")
    entries = extract("--terms", "in/terms.txt")
    assert [(e["term"], e["others"]) for e in entries] == [
        ("tarn", []),
        ("Scree", []),
        ("cairn", []),
    ]
    assert caplog.messages[:2] == [f"Found no definition of “{term}”." for term in ("col", "pack")]
    assert [e.term for e in Extractor.load(terms=["scree"]).extract(TEXT)] == ["Scree"]


@pytest.mark.parametrize("option", ["--decisions", "--terms"])
def test_neither_file_is_overwritten(option):
    assert main(["extract", "in", option, "g.yaml", "-o", "g.yaml", "--format", "md"]) == 1
    assert Path("g.yaml").read_text() == DECISIONS


def test_workers_and_a_resumed_run_know_the_decisions():
    pipeline = Pipeline(decisions={"tor": Decision("accepted")})
    assert pickle.loads(pickle.dumps(pipeline)).counts("tor", "a rock", 0.1)
    assert pipeline.identity() != Pipeline().identity()
