"""PDFs, whose paragraphs, columns and tables are worked out from where each word stands."""

import logging
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.paragraphs import ends_sentence
from defext_allennlp.documents.prose import prose_of
from defext_allennlp.documents.readers.pdf.blocks import Blocks
from defext_allennlp.documents.readers.pdf.layout import Region, Table, find_regions
from defext_allennlp.documents.readers.pdf.lines import Line, body_size, find_rows
from defext_allennlp.documents.readers.pdf.margins import drop_line_numbers, drop_running_text
from defext_allennlp.documents.readers.pdf.notes import drop_marks, raised_on, split_notes
from defext_allennlp.documents.readers.pdf.pages import Page, read_pages
from defext_allennlp.documents.readers.pdf.paragraphs import (
    Paragraph,
    Splitter,
    rejoin,
    with_notes_placed,
)
from defext_allennlp.documents.source import Source

logger = logging.getLogger(__name__)

# A line of a table of contents.
_LEADER = re.compile(r"(?:[.·…_] ?){5}\s?[\divx]{1,5}$")
_CODE_SIGN = re.compile(r"[={}]|\w\((?!\w{1,4}\))|\w_\w|^(?:\$|>>>) |</| --?\w", re.MULTILINE)
_LONGEST_STAMP = 30


def read_pdf(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    pages = read_pages(data)
    drop_line_numbers(pages)
    drop_running_text(pages)
    scans = sum(map(_is_scan, pages))
    if not any(_has_sentence(page) if _is_scan(page) else page.pieces for page in pages):
        raise InputError("it holds no text. If it is a scan, run it through OCR first.")
    if scans:
        logger.warning("%s: %d of %d pages are scans, which need OCR", name, scans, len(pages))
    size = body_size(piece for page in pages for piece in page.pieces)
    regions = [list(_regions(page)) for page in pages]
    splitter = Splitter(lines for own in regions for region in own for lines in _columns(region))
    paragraphs = rejoin(
        paragraph
        for number, own in enumerate(regions, 1)
        for paragraph in _without_code(list(_paragraphs(own, number, size, splitter)))
    )
    yield Blocks(list(with_notes_placed(paragraphs)), size).builder.source(name)


def _is_scan(page: Page) -> bool:
    """A picture with no more text than a stamp has."""
    if not page.pieces:
        return page.pictured > 0
    is_sparse = sum(piece.text.count(" ") + 1 for piece in _middle(page)) <= _LONGEST_STAMP
    # A smaller picture with a sentence beside it is a figure.
    return is_sparse and page.pictured > (0.7 if _has_sentence(page) else 0.3)


def _middle(page: Page) -> list[Line]:
    return [piece for piece in page.pieces if 0.08 < piece.baseline / page.height < 0.9]


def _has_sentence(page: Page) -> bool:
    texts = [piece.text for piece in _middle(page)]
    return len(" ".join(texts).split()) > 5 and any(map(ends_sentence, texts))


def _regions(page: Page) -> Iterator[Region]:
    # A line or two that is turned is a stamp in the margin, or the label of an axis.
    for pieces in [page.pieces, *(own for own in page.turned if len(find_rows(own)) > 2)]:
        listed = {piece for row in find_rows(pieces) if _is_contents(row) for piece in row}
        yield from find_regions([piece for piece in pieces if piece not in listed])


def _is_contents(row: list[Line]) -> bool:
    return bool(_LEADER.search(" ".join(piece.text for piece in row)[-20:]))


def _without_code(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Monospaced type is not enough: a typescript is prose."""
    for is_typed, group in groupby(paragraphs, _is_monospaced):
        run = list(group)
        text = "\n\n".join("\n".join(line.text for line in own.lines) for own in run)
        if not (is_typed and " " in text and _CODE_SIGN.search(text) and not prose_of(text)):
            yield from run


def _is_monospaced(paragraph: Paragraph) -> bool:
    return all(line.is_monospaced for line in paragraph.lines)


def _columns(region: Region) -> list[list[Line]]:
    return [cell for row in region.rows for cell in row] if isinstance(region, Table) else [region]


def _paragraphs(
    regions: list[Region], page: int, size: float, splitter: Splitter
) -> Iterator[Paragraph]:
    everything = [line for region in regions for lines in _columns(region) for line in lines]
    marks = raised_on(everything)
    parts: list[tuple[Region, dict[str, list[Line]]]] = [
        (r, {}) if isinstance(r, Table) else split_notes(r, marks, size) for r in regions
    ]
    notes = [lines for _, own in parts for lines in own.values()]
    drop_marks(everything, {label for _, own in parts for label in own})
    page_left = min((line.left for line in everything), default=0)
    for region, _ in parts:
        if isinstance(region, Table):
            for index, row in enumerate(region.rows):
                cells = [splitter.split(cell, page) for cell in row]
                lines = [line for cell in row for line in cell]
                yield Paragraph(lines, [page], opens_column=not index, cells=cells)
        elif region:
            # Indents in a later column count as if it stood in the place of the first.
            shift = min(line.left for line in region) - page_left
            yield from splitter.split(region, page, shift if shift > 12 * size else 0)
    for lines in notes:
        for paragraph in splitter.split(lines, page):
            paragraph.is_note = True
            yield paragraph
