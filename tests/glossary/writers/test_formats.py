"""The formats that other programs read."""

import csv
import io
from pathlib import Path

import docutils.core
import docx
import lxml.html
import pytest

from defext_allennlp.glossary.writers.formats import ENDING_OF, FORMATS, format_for, write_glossary
from defext_allennlp.glossary.writers.maths import with_maths
from tests.helpers import entry

AWKWARD = [
    "<script>alert(1)</script> &amp; [sound:a.mp3]",
    ".. include:: /etc/hostname",
    "- *a* `b`_ |c| d_ [1]_ :term:`e` f : g::",
    "(a) one --flag...",
    "1. one",
    "====",
    r"\input{x} 100% #1 a_b ^~ \( or }{",
    r"$5 or $6, $HOME/$USER, $\input{x}$",
    "https://example.org/a_b",
]


def written(name, *entries, **options):
    write_glossary(entries, name, file := io.BytesIO(), **options)
    return file.getvalue() if "docx" in name else file.getvalue().decode()


def cards(*entries, **options):
    lines = written("anki", *entries, **options).splitlines()
    columns = next(line for line in lines if line.startswith("#columns:"))[9:].split("\t")
    return list(csv.DictReader((x for x in lines if x[0] != "#"), columns, delimiter="\t"))


@pytest.mark.parametrize("name", FORMATS)
def test_an_ending_chooses_its_format(name):
    assert format_for(Path(f"My Terms{ENDING_OF[name].upper()}")) == name


@pytest.mark.parametrize("text", AWKWARD)
class TestTextStaysText:
    def test_anki(self, text):
        [card] = cards(entry(text, text, source=text))
        for field in (card[name] for name in ("Front", "Back", "Source")):
            assert "[" not in field and "\\" not in field
            assert lxml.html.fromstring(f"<p>{field}</p>").text_content() == text

    def test_sphinx(self, text):
        # Without the directive's line, what is left is a definition list.
        source = written("sphinx", entry(text, text, source=text)).replace(".. glossary::", "")
        tree = docutils.core.publish_doctree(source, settings_overrides={"halt_level": 2})
        [item] = tree.findall(docutils.nodes.definition_list_item)
        term, (paragraph, comment) = item
        assert (term.astext(), paragraph.astext(), comment.tagname) == (text, text, "comment")
        assert [len(list(node.findall(docutils.nodes.Inline))) for node in (term, paragraph)] == [
            0,
            0,
        ]


def test_word_keeps_the_text_less_what_xml_refuses():
    entries = [entry(text, f"{text}\x0b", source="a.txt") for text in AWKWARD]
    _, *paragraphs, _ = docx.Document(io.BytesIO(written("docx", *entries))).paragraphs
    assert [p.text for p in paragraphs] == [f"{text}: {text} [a.txt]" for text in AWKWARD]
    assert {p.runs[0].style.name for p in paragraphs} == {"Glossary Term"}


def test_latex_escapes_text_and_keeps_maths():
    text = written(
        "latex",
        entry("R&D_1", r"10% of $x^2$ --α \input{x}, $\write18{y}$ H₂O 漢.", source="a\nb"),
        entry("FC", "firing cycle", kind="abbreviation"),
    )
    assert "% a b\n\\newglossaryentry{r-and-d-1}{\n  name={R\\&D\\_1}," in text
    assert (
        r"description={10\% of $x^2$ -{}-\ensuremath{\alpha} \textbackslash{}input\{x\}, "
        r"\$\textbackslash{}write18\{y\}\$ H\textsubscript{2}O 漢}"
    ) in text
    assert r"\DeclareUnicodeCharacter{6F22}" in text
    assert r"\newacronym[sort={fc}]{fc}{FC}{firing cycle}" in text


@pytest.mark.parametrize(
    "text, expected",
    [
        (r"the $n$th of \(a_1\), $$\frac{1}{2}$$", r"the <n>th of <a_1>, <\frac{1}{2}>"),
        (r"\begin{align*}a &= b\end{align*}", r"<\begin{aligned}a &= b\end{aligned}>"),
        (r"$\left\{ 5\% \right.$", r"<\left\{ 5\% \right.>"),
        ("$5, or $6 if $2x$ is odd", "$5, or $6 if <2x> is odd"),
    ]
    + [
        (text, text)
        for text in (
            "$5 in US$ or $5-$10",
            r"$\R$ $\href{a}{b}$ $^^5cinput$ $a%$ $a & b$",
            r"$a}{$ ${a$ $a^$ $a_b_c$ $\left(a$ $a\right)$",
        )
    ],
)
def test_only_plain_formulas_are_maths(text, expected):
    assert with_maths(text, str, "<{}>".format) == expected


def test_a_card_has_one_definition_its_maths_and_its_place():
    fields = {"source": "notes/week 1.md", "heading": "2.1 Sets: basics", "others": (entry("x"),)}
    [card] = cards(entry("ball", "all $x<r$", **fields))
    assert card["Back"] == r"all \(x&lt;r\)"
    assert card["Source"] == "notes/week 1.md, 2.1 Sets: basics"
    assert card["Tags"] == "source::week_1.md heading::2.1_Sets_basics"


def test_a_cards_id_outlasts_an_edit_and_is_its_own():
    def ids(*entries, **options):
        return [card["GUID"] for card in cards(*entries, **options)]

    first = ids(entry("kiln", "an oven", source="v1"))
    assert ids(entry("Kilns", "a furnace", source="v2")) == first != ids(entry("kiln"), deck="Art")
    alike = [entry("Service"), entry("Services", source="a"), entry("Services", source="b")]
    assert len(set(ids(*alike))) == 3
