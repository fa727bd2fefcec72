"""A PDF's paragraphs as headings, items, terms and rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from defext_allennlp.core.words import AUXILIARIES
from defext_allennlp.documents.blocks import BOLD, CODE, HEADING, ITALIC, ITEM, PARAGRAPH, TERM
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.lists import marker_at
from defext_allennlp.documents.paragraphs import ends_sentence, leads_on, looks_like_heading
from defext_allennlp.documents.readers.pdf.paragraphs import Paragraph

_LONGEST_HEADING = 20
_DEEPEST = 20
# A line that ends so goes on without a space: "1990–" and "1995", "COVID-" and "19".
_JOINING = re.compile(r"\S[–—/]\n|\w-\n[\d(]|[\d)]-\n")


class Blocks:
    def __init__(self, paragraphs: list[Paragraph], size: float) -> None:
        self.builder = Builder()
        self._page = 0
        terms = _terms(paragraphs, size)
        levels = _heading_levels([p for p in paragraphs if not (p in terms or p.cells)], size)
        # The indents of the items and terms that are open.
        outer: list[float] = []
        for above, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
            while outer and (
                paragraph in levels
                or paragraph.is_note
                or paragraph.indent < outer[-1] + 0.4 * size
            ):
                outer.pop()
            if paragraph.cells:
                self._add_row(
                    paragraph, is_first=not (above and above.cells) or paragraph.opens_column
                )
            elif paragraph in levels:
                self.builder.begin(HEADING, level=levels[paragraph])
                self._add(paragraph, is_heading=True)
            else:
                is_item = marker_at(paragraph.lines[0].text)
                kind = TERM if paragraph in terms else ITEM if is_item else PARAGRAPH
                self.builder.begin(kind, depth=len(outer))
                self._add(paragraph)
                if kind != PARAGRAPH and len(outer) < _DEEPEST:
                    outer.append(paragraph.indent)

    def _add_row(self, row: Paragraph, *, is_first: bool) -> None:
        is_bold = all(line.is_bold for line in row.lines)
        with self.builder.row(is_header=is_first and is_bold):
            for cell in row.cells:
                with self.builder.cell():
                    for paragraph in cell:
                        self.builder.begin()
                        self._add(paragraph)

    def _add(self, paragraph: Paragraph, *, is_heading: bool = False) -> None:
        # In a typescript, every word is monospaced.
        words = [word for line in paragraph.lines for word in line.words]
        has_code = 2 * sum(word.font.is_monospaced for word in words) < len(words)
        above = ""
        for line, page in zip(paragraph.lines, paragraph.pages, strict=True):
            if above and not _JOINING.match(f"{above}\n{line.text[0]}"):
                self.builder.wrap()
            while self._page < page:
                self.builder.turn_page()
                self._page += 1
            for index, word in enumerate(line.words):
                styles = (
                    (BOLD, word.font.is_bold and not is_heading),
                    (ITALIC, word.font.is_italic),
                    (CODE, word.font.is_monospaced and has_code),
                )
                text = " " * (word.is_spaced and index > 0) + word.shown
                self.builder.add(text, *(label for label, is_on in styles if is_on))
            above = line.text[-2:]


def _terms(paragraphs: list[Paragraph], size: float) -> set[Paragraph]:
    """A few words on a line, with all of the next paragraph indented: a definition list."""
    found = [
        index
        for index, (term, below) in enumerate(pairwise(paragraphs))
        if len(term.lines) == 1
        and not (term.cells or below.cells or term.size > 1.1 * size)
        and term.text.count(" ") < 6
        and not (ends_sentence(term.text) or leads_on(term.text) or marker_at(term.text))
        and not marker_at(below.lines[0].text)
        and size < below.indent - term.indent < 6 * size
    ]
    # One alone is a heading above an indented line.
    close = [pair for pair in pairwise(found) if pair[1] - pair[0] <= 6]
    return {paragraphs[index] for pair in close for index in pair}


def _heading_levels(paragraphs: list[Paragraph], size: float) -> dict[Paragraph, int]:
    """Larger type ranks higher, then bold, then capitals."""
    ranks = dict(_ranked(paragraphs, size))
    if not ranks:  # A typescript has only short lines that stand alone.
        ranks = {p: (0, False, False) for p in paragraphs[:-1] if _is_plain_heading(p)}
    order = sorted(set(ranks.values()), reverse=True)
    levels = {rank: min(level, 9) for level, rank in enumerate(order, 1)}
    return {paragraph: levels[rank] for paragraph, rank in ranks.items()}


def _ranked(
    paragraphs: list[Paragraph], size: float
) -> Iterator[tuple[Paragraph, tuple[int, bool, bool]]]:
    for paragraph in paragraphs:
        text = paragraph.text if len(paragraph.lines) <= 3 and not paragraph.is_note else ""
        words = text.count(" ") + 1
        if words > _LONGEST_HEADING or not re.search(r"[^\W\d_]", text) or leads_on(text):
            continue
        is_bold = all(line.is_bold for line in paragraph.lines) and paragraph.size > 0.9 * size
        is_numbered = text[0].isdigit() and words <= 6 and is_bold
        if text[0] in '•“"' or (ends_sentence(text) and not (is_numbered or text[-1] == "?")):
            continue
        is_capitals = text.isupper() and len(text) > 5 and looks_like_heading(text)
        if paragraph.size > 1.12 * size or is_bold or is_capitals:
            yield paragraph, (round(paragraph.size), is_bold, is_capitals and " " in text)


def _is_plain_heading(paragraph: Paragraph) -> bool:
    text = paragraph.lines[0].text
    is_title = looks_like_heading(text) and AUXILIARIES.isdisjoint(text.split())
    return len(paragraph.lines) == 1 and is_title and not re.search(r": | [–—-] ", text)
