"""Whole runs, with a stand-in for the model."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from defext_allennlp import Extractor, InputError
from defext_allennlp.glossary import stretches
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.run import run_pipeline
from tests.fake_proposer import FakeProposer, use_fake_proposer

KILN = "A kiln is an oven for clay."
FEE = "“Fee” means the charge for a firing."
GERMAN = "Ein Brennofen ist ein Ofen, in dem Keramik gebrannt wird. “Ton” ist eine Erde."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    use_fake_proposer(monkeypatch)
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    write("in/a.txt", f"{KILN}\n\n{FEE}")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def run(path, output="out", output_format="jsonl", *, per_source=False, failures=0, **settings):
    pipeline, paths = Pipeline(**settings), [Path(path)]
    outcome = run_pipeline(pipeline, paths, Path(output), output_format, per_source=per_source)
    assert outcome.failures == failures
    return Path(output).read_text("utf-8")


def terms(lines):
    return [json.loads(line)["term"] for line in lines.splitlines()]


def page_data(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page)[1])


def test_key_terms_keep_every_definition_of_an_important_term():
    write("in/b.txt", "“kiln” means the big oven.")
    assert terms(run("in")) == ["Fee", "kiln"]
    [kiln] = map(json.loads, run("in", key_terms=True).splitlines())
    assert (kiln["definition"], kiln["importance"], len(kiln["others"])) == ("the big oven", 0.9, 1)
    assert [e.term for e in Extractor.load(key_terms=True).extract_file("in/a.txt")] == ["kiln"]
    with pytest.raises(InputError, match="every definition"):
        run("in", output_format="records", key_terms=True)


@pytest.mark.parametrize("name", ["jsonl", "records"])
def test_the_size_of_a_stretch_changes_nothing(monkeypatch, name):
    whole = run("in", output_format=name)
    monkeypatch.setattr(stretches, "STRETCH_CHARACTERS", 1)
    assert run("in", output_format=name) == whole


def test_the_library_gives_what_a_run_does():
    entries = [entry.to_json() for entry in Extractor.load().extract_file("in/a.txt")]
    assert entries == list(map(json.loads, run("in").splitlines()))


def test_standard_input_is_not_overwritten(monkeypatch):
    with Path("in/a.txt").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(InputError, match="one of the inputs"):
            run("-", "in/a.txt")
    assert KILN in Path("in/a.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "name, output_format",
    [
        ("g.md", "md"),
        ("g.html", "html"),
        ("g.txt", "table"),
        ("g.jsonl", "jsonl"),
        ("g.csv", "csv"),
    ],
)
def test_a_glossary_among_its_documents_is_not_one_of_them(name, output_format, caplog):
    outside = run("in", output_format=output_format)
    assert [run("in", f"in/{name}", output_format) for _ in range(2)] == [outside] * 2
    assert not caplog.text
    write("in/b.txt", "A rib is a scraper.")
    assert "a scraper" in run("in", f"in/{name}", output_format)


def test_a_glossary_from_an_earlier_run_is_not_read_for_another():
    expected = run("in")
    run("in", "in/g.md", "md")
    assert run("in") == expected


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_user_s_file_in_the_folder_is_never_overwritten(was_ours):
    text = (run("in", "in/g.md", "md") if was_ours else "") + "My own notes."
    write("in/g.md", text)
    with pytest.raises(InputError, match="one of the inputs" + ", and was edited" * was_ours):
        run("in", "in/g.md", "md")
    assert Path("in/g.md").read_text("utf-8") == text


def test_redirected_output_is_not_read(monkeypatch):
    write("in/g.txt", "A rib is a scraper.\n")
    with Path("in/g.txt").open("a") as file:
        monkeypatch.setattr(sys, "stdout", file)
        assert run_pipeline(Pipeline(), [Path("in")], None, "jsonl").written == 2


def test_work_in_progress_is_as_private_as_the_output(monkeypatch):
    write("in/b.txt", KILN)
    Path("out").touch(0o600)
    modes, propose = {}, FakeProposer.propose

    def look(self, passages):
        modes.update({path.suffix: path.stat().st_mode & 0o077 for path in Path().glob(".out*")})
        return propose(self, passages)

    monkeypatch.setattr(FakeProposer, "propose", look)
    umask = os.umask(0o022)
    try:
        run("in")
    finally:
        os.umask(umask)
    assert {".progress", ".partial"} <= modes.keys() and not any(modes.values())


def test_records_with_one_id_keep_their_own_highlights_and_glossaries():
    texts = [KILN, f"We open at nine. {FEE}", KILN]
    write("r.jsonl", "\n".join(json.dumps({"id": "x", "text": text}) for text in texts))
    data = page_data(run("r.jsonl", output_format="html"))
    shown = {source["name"]: source["blocks"][0]["text"] for source in data["sources"]}
    senses = [sense for entry in data["entries"] for sense in entry["senses"]]
    marked = {s["source"]: shown[s["source"]][slice(*s["termSpan"])] for s in senses}
    assert [marked[name] for name in shown] == ["kiln", "Fee", "kiln"]
    assert terms(run("r.jsonl", per_source=True)) == ["kiln", "Fee", "kiln"]


def test_a_doubtful_definition_hides_no_sure_one_from_the_page():
    write(
        "b.txt",
        f"FC stands for firing cycle. A firing cycle may be long. A kiln may be hot. {KILN}",
    )
    data = page_data(run("b.txt", output_format="html"))
    scores = {e["term"]: [sense["score"] for sense in e["senses"]] for e in data["entries"]}
    assert scores == {"FC": [0.9], "firing cycle": [0.1], "kiln": [0.9, 0.1]}


def test_a_text_in_another_language_is_named_and_the_rest_are_done(caplog):
    write("in/b.txt", GERMAN)
    assert terms(run("in", failures=1)) == ["Fee", "kiln"]
    assert "b.txt: the language seems to be 'de'. Only English is read." in caplog.text
    with pytest.raises(InputError, match="Nothing could be read"):
        run("in/b.txt")


def test_the_library_warns_of_another_language(caplog):
    assert Extractor.load().extract(GERMAN) == []
    assert "Only English is read" in caplog.text
    assert [entry.term for entry in Extractor.load().extract(f"{GERMAN}\n\n{FEE}")] == ["Fee"]
    assert "skipped passages in 'de'" in caplog.text
