import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.glossary.writers.formats import FORMATS
from tests.apps.server.serving import TEXT, THRESHOLD, serving

FILE = {"file": ("rules.md", TEXT)}
DECISIONS = "kiln:\n  status: rejected\nglaze:\n  status: accepted\ngrog:\n  definition: grit\n"
GERMAN = "Der Ofen ist ein Raum, in dem die Keramik bei großer Hitze über Nacht gebrannt wird."


def terms(response):
    assert response.status_code == 200, response.text
    return [own["term"] for own in response.json()]


def contents(data, name):
    return ZipFile(BytesIO(data)).read("word/document.xml") if name.endswith("docx") else data


def test_the_api_and_the_page_export_what_the_command_writes():
    Path("d.yaml").write_text(DECISIONS)
    with serving("rules.md", decisions="d.yaml") as client:
        client.settled()
        for name in FORMATS:
            options = f"--decisions d.yaml --threshold {THRESHOLD} --format {name} -o out"
            assert main(["extract", "rules.md", *options.split()]) == 0
            for response in (
                client.post("/extract", params={"format": name}, files=FILE),
                client.get("/review/export", params={"format": name, "key_terms": False}),
            ):
                assert contents(response.content, name) == contents(Path("out").read_bytes(), name)
                assert response.headers["content-disposition"].startswith("attachment")
        assert terms(client.post("/extract", files=FILE)) == ["Fee", "glaze", "grog", "Spare Part"]


def test_check_gives_what_the_command_prints(client, capsys):
    for name in ("text", "jsonl"):
        assert main(["check", "rules.md", "--format", name]) == 1
        printed = capsys.readouterr().out
        assert client.post("/check", params={"format": name}, files=FILE).text == printed
    findings = client.post("/check", files=FILE).json()
    assert findings == list(map(json.loads, printed.splitlines()))
    assert ("unused", "Spare Part") in [(own["rule"], own["term"]) for own in findings]


def test_text_comes_in_any_way_and_the_pages_own_decisions_do_not_apply(client):
    Path("glossary.yaml").write_text(DECISIONS)
    for body in (
        {"json": {"text": TEXT}},
        {"data": {"text": TEXT}},
        {"files": {"text": (None, TEXT)}},
        {"data": TEXT.encode(), "headers": {"Content-Type": "text/plain"}},
    ):
        response = client.post("/extract", **body)
        assert terms(response) == ["Fee", "kiln", "Spare Part"]
        assert TEXT[slice(*response.json()[0]["term_span"])] == "Fee"
    assert terms(client.post("/extract?key_terms=true", files=FILE)) == ["kiln"]
    assert "glaze" in terms(client.post("/extract?threshold=0.1", files=FILE))
    assert terms(client.post("/extract", json={"text": ""})) == []


@pytest.mark.parametrize("route", ["/extract", "/check"])
def test_bad_input_is_explained(client, route):
    as_json = {"Content-Type": "application/json"}
    for body, status, words in [
        ({}, 415, "Send"),
        ({"json": {"path": "rules.md"}}, 422, "Send"),
        ({"json": ["text"]}, 422, "Send"),
        ({"data": "[" * 50_000, "headers": as_json}, 422, "not JSON"),
        ({"json": {"text": GERMAN}}, 422, "Only English"),
        ({"files": {"file": ("a.xyz", "x")}}, 422, "a.xyz: save it as"),
        ({"files": {"file": ("a.docx", "x")}}, 422, "a.docx: "),
        ({"files": {"file": ("a.txt", b"caf\xe9")}}, 422, "not valid UTF-8"),
        ({"files": [("file", ("a.txt", "x"))] * 2}, 422, "one name"),
        ({"files": FILE, "params": {"format": "xyz"}}, 422, "format"),
        ({"files": FILE, "params": {"encoding": "xyz"}}, 422, "encoding"),
    ]:
        response = client.post(route, **body)
        assert (response.status_code, words in response.text) == (status, True), body


def test_an_upload_reaches_no_file(client):
    Path("private.tex").write_text("A secret is a private thing.")
    names = ["private", "../private", Path("private.tex").absolute()]
    source = "A kiln is an oven.\n\n" + "".join(f"\\input{{{name}}}\n" for name in names)
    [kiln] = client.post("/extract", files={"file": ("../a.tex", source)}).json()
    assert (kiln["term"], kiln["source"]) == ("kiln", "a.tex")
    assert not Path("a.tex").exists() and not Path("../a.tex").exists()
