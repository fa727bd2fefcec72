"""What must hold whichever format a document comes in."""

import random
import re
import textwrap
from itertools import count, product
from pathlib import Path

import pytest

from defext_allennlp.documents.files import READERS, read_sources
from defext_allennlp.documents.passages import split_passages
from defext_allennlp.glossary.pipeline import Pipeline
from tests.fake_proposer import use_fake_proposer
from tests.real_files import write_epub, write_pdf, write_zip

EXPORTS = Path(__file__).parents[2] / "fixtures" / "every_format"
GLOSSARY = {
    "leat": "a channel that carries water from the weir to the wheel of the mill, and it must be "
    "kept clear of weed through the whole of the summer",
    "millpond": "a store of about 10⁶ litres of water above the wheel",
    "Toll": "the share of the flour that the miller keeps as payment",
    "Bedstone": "The lower stone of a pair, which does not turn",
    "Runner": "The upper stone of a pair, which turns on the spindle",
    "Furrow": "A groove that is cut in the face of a stone",
    "Damsel": "A ribbed shaft that shakes the grain into the stones",
    "Hopper": "A wooden funnel that holds the grain above the stones",
    "Tailrace": "The channel that takes the water away from the wheel",
}


@pytest.mark.parametrize("name", sorted({path.name for path in EXPORTS.iterdir()} - {"make.sh"}))
def test_one_document_gives_one_glossary(name, monkeypatch):
    use_fake_proposer(monkeypatch)
    entries = Pipeline().glossary(read_sources(EXPORTS / name), pytest.fail)
    assert {entry.term: entry.definition for entry in entries} == GLOSSARY
    headings = {entry.term: entry.heading.lstrip("0123456789 ") for entry in entries}
    assert (headings["leat"], headings["Runner"]) == ("Working a watermill", "The stones")


KINDS = ["paragraph", "paragraph", "paragraph", "heading", "item", "quote", "term", "row"]
STYLES = ["plain", "plain", "plain", "bold", "italic"]
SMALL_WORDS = "the of a and in that is with to for".split()


def generate(rng):
    """Blocks, each a kind and two phrases. A phrase is a list of styles and their words."""
    syllables = ["".join(pair) for pair in product("bdfglmnprstv", "aeiou")]
    fresh = (syllables[n % 60] + syllables[n // 60 % 60] + syllables[n // 3600] for n in count())

    def phrase(length, stop):
        runs = [
            (rng.choice(STYLES), f"{rng.choice(SMALL_WORDS)} {next(fresh)}") for _ in range(length)
        ]
        return [("plain", next(fresh).title()), *runs, ("plain", next(fresh) + stop)]

    for kind in rng.choices(KINDS, k=12):
        for _ in range(rng.randint(1, 3) if kind in ("item", "term", "row") else 1):
            is_name = kind in ("heading", "term", "row")
            first = phrase(0, "") if is_name else phrase(rng.randint(1, 30), ".")
            yield kind, first, phrase(rng.randint(2, 30), ".")


def written(blocks, styles, layouts):
    def phrase(runs):
        return " ".join(styles.get(style, "%s") % words for style, words in runs)

    return "\n\n".join(
        layouts.get(kind, "%s %s") % (phrase(first), phrase(second))
        for kind, first, second in blocks
    )


def as_html(blocks):
    layouts = {
        "paragraph": "<p>%s\n%s</p>",
        "heading": "<h2>%s</h2><div>%s</div>",
        "item": "<ol><li>%s<ul><li><p>%s</p></li></ul></li></ol>",
        "quote": "<blockquote>%s<br/>%s</blockquote>",
        "term": "<dl><dt>%s</dt><dd>%s</dd></dl>",
        "row": "<table><tr><td>%s</td><td>%s</td></tr></table>",
    }
    return written(blocks, {"bold": "<b>%s</b>", "italic": "<em>%s</em>"}, layouts)


def as_markdown(blocks):
    layouts = {
        "heading": "## %s\n%s",
        "item": "1. %s\n   - %s",
        "quote": "> %s\n> %s",
        "term": "%s\n: %s",
        "row": "| | |\n|-|-|\n| %s | %s |",
    }
    return written(blocks, {"bold": "**%s**", "italic": "_%s_"}, layouts)


def as_latex(blocks):
    layouts = {
        "heading": r"\section{%s}%s",
        "item": r"\begin{enumerate}\item %s\begin{itemize}\item %s\end{itemize}\end{enumerate}",
        "quote": r"\begin{definition}%s\\ %s\end{definition}",
        "term": r"\begin{description}\item[%s] %s\end{description}",
        "row": r"\begin{tabular}{ll}%s & %s\\\end{tabular}",
    }
    return written(blocks, {"bold": r"\textbf{%s}", "italic": r"{\it %s}"}, layouts)


def as_rst(blocks):
    layouts = {
        "heading": f"%s\n{'=' * 30}\n%s",
        "item": "#. %s\n\n   - %s",
        "quote": ".. note:: %s\n\n   %s",
        "term": "%s\n   %s",
        "row": ".. list-table::\n\n   * - %s\n     - %s",
    }
    return written(blocks, {"bold": "**%s**", "italic": "*%s*"}, layouts)


def as_text(blocks):
    paragraphs = written(blocks, {}, {"heading": "%s\n\n%s", "item": "- %s %s"}).split("\n\n")
    return "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in paragraphs)


def save_docx(path, blocks):
    run = '<w:r><w:rPr>{}</w:rPr><w:t xml:space="preserve">%s </w:t></w:r>'.format
    styles = {"plain": run(""), "bold": run("<w:b/>"), "italic": run("<w:i/>")}
    layouts = dict.fromkeys(KINDS, "<w:p>%s</w:p><w:p>%s</w:p>") | {
        "heading": '<w:p><w:pPr><w:outlineLvl w:val="1"/></w:pPr>%s</w:p><w:p>%s</w:p>',
        "quote": "<w:sdt><w:sdtContent><w:p>%s<w:ins>%s</w:ins></w:p></w:sdtContent></w:sdt>",
        "row": "<w:tbl><w:tr><w:tc><w:p>%s</w:p></w:tc><w:tc><w:p>%s</w:p></w:tc></w:tr></w:tbl>",
    }
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<w:body>{written(blocks, styles, layouts)}</w:body>"
    write_zip(path, {"word/document.xml": f'<w:document xmlns:w="{namespace}">{body}</w:document>'})


def save_pdf(path, blocks):
    lines = as_text(blocks).split("\n")
    pages = [enumerate(lines[start : start + 40]) for start in range(0, len(lines), 40)]
    write_pdf(path, [[(560 - 13 * n, line) for n, line in page if line] for page in pages])


def as_file(write):
    return lambda path, blocks: path.write_text(write(blocks))


SAVERS = {
    "txt": as_file(as_text),
    "md": as_file(as_markdown),
    "html": as_file(as_html),
    "tex": as_file(as_latex),
    "rst": as_file(as_rst),
    "epub": lambda path, blocks: write_epub(path, [as_html(blocks[:5]), as_html(blocks[5:])]),
    "docx": save_docx,
    "pdf": save_pdf,
}


@pytest.mark.parametrize("file_format", sorted(READERS.keys() - {"jsonl", "parquet"}))
def test_each_word_comes_out_once_and_in_order(file_format, tmp_path):
    path = tmp_path / f"prose.{file_format}"
    for seed in range(10):
        blocks = list(generate(random.Random(seed)))
        SAVERS[file_format](path, blocks)
        passages = [own.text for source in read_sources(path) for own in split_passages(source)]
        words = re.findall(r"[A-Za-z]+", " ".join(passages))
        # LaTeX prints a definition's caption.
        assert [word for word in words if word != "Definition"] == re.findall(
            r"[A-Za-z]+", written(blocks, {}, {})
        ), seed
