import csv
import io
import json
import re

import lxml.html
import pytest
from markdown_it import MarkdownIt

from defext_allennlp.glossary.writers.formats import write_glossary
from defext_allennlp.glossary.writers.text import json_line
from tests.helpers import entry

AWKWARD = [
    "<script>alert(1)</script>",
    "=SUM(A1)",
    "a | b \\| c",
    "two\nlines\u2028here",
    '# "é", *x* [y](z) &amp; `w`\t$1',
    "[sound:a.mp3]",
]


def written(name, *entries):
    write_glossary(entries, name, file := io.BytesIO())
    return file.getvalue().decode()


def one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize("text", AWKWARD)
class TestTextStaysText:
    def test_jsonl(self, text):
        [line] = json_line(entry(text, text).to_json()).splitlines()
        assert json.loads(line)["term"] == json.loads(line)["definition"] == text

    def test_csv(self, text):
        content = written("csv", entry(text, text, source=text, aliases=(text,)))
        assert content.startswith("\ufeff")
        [row] = csv.DictReader(io.StringIO(content[1:], newline=""))
        cells = {row[column] for column in ("term", "definition", "aliases", "source")}
        assert cells == {"'" * text.startswith("=") + text}

    def test_markdown(self, text):
        page = MarkdownIt("js-default", {"html": True}).render(
            written("md", entry(text, text, source=text))
        )
        cells = lxml.html.fromstring(page).findall(".//td")
        assert [cell.text_content() for cell in cells] == [one_line(text)] * 3
        assert [len(cell) for cell in cells] == [2, 0, 0]


def test_the_table_shows_no_markup_and_no_terminal_codes():
    table = written("table", entry("[bold]kiln", "an \x1b[31moven", others=(entry("k", "a pit"),)))
    assert "[bold]kiln" in table and "Also: a pit" in table and "\x1b" not in table


@pytest.mark.parametrize("name", ["table", "csv", "md", "sphinx", "latex"])
def test_every_definition_names_its_source(name):
    other = entry("Fee", "the rent", source="lease", page=4)
    text = written(name, entry("Fee", "the price", source="sale", others=(other,)))
    assert "sale" in text and "lease, page 4" in text[text.index("sale") :]
    assert "sale" in written(name, entry("Fee", source="sale"))


def test_each_term_has_an_anchor_of_its_own():
    terms = ["C", "C++", "C#", "mW", "MW", "mw 2", "α-helix", "Schrödinger’s cat", "?"]
    page = MarkdownIt("js-default", {"html": True}).render(written("md", *map(entry, terms)))
    assert lxml.html.fromstring(page).xpath("//a/@id") == (
        "c c-plus-plus c-sharp mw mw-2 mw-2-2 alpha-helix schrodingers-cat term".split()
    )


def test_the_list_of_abbreviations_has_those_that_are_only_aliases():
    rows = written(
        "abbreviations",
        entry("light-emitting diode", aliases=("LED",)),
        entry("FC", "firing cycle", kind="abbreviation"),
        entry("kiln", aliases=("oven",)),
        entry("DNA", aliases=("deoxyribonucleic acid",)),
        entry("Customer", aliases=("BigCo",)),
    )
    assert re.findall(r"\*\*(\w+).*?\| (.*?) \|", rows) == [
        ("DNA", "deoxyribonucleic acid"),
        ("FC", "firing cycle"),
        ("LED", "light-emitting diode"),
    ]


def test_a_sheet_has_the_kind_and_the_importance():
    sheet = written("csv", entry("FC", kind="abbreviation", importance=0.25))
    [row] = csv.DictReader(io.StringIO(sheet, newline=""))
    assert (row["kind"], row["importance"]) == ("abbreviation", "0.25")
