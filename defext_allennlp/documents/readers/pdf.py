"""A PDF's lines, less its running heads and code, with a blank line between paragraphs."""

import ctypes
import logging
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median_low, mode
from typing import Any, NamedTuple, Optional

import pypdfium2
from pypdfium2 import raw

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.paragraphs import ends_sentence
from defext_allennlp.documents.source import Source

logger = logging.getLogger(__name__)

# PDFium crashes if two threads call it at once, even for different documents.
_PDFIUM = threading.Lock()

# PDFium puts one of these for a hyphen at the end of a line, and then no line break.
_LINE_END_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"\S[^\r\n{_LINE_END_HYPHENS}]*[{_LINE_END_HYPHENS}]?")
_PAGE_NUMBER = re.compile(r"\W*(page )?(#|[ivx]+)( ?(of|/) ?#)?\W*")
_MONOSPACED = re.compile(rb"mono|courier|consol|menlo|cmtt", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    is_monospaced: bool


def read_pdf(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    with _PDFIUM, _open(data) as document:
        read = [_read_page(page) for page in document]
    pages, scans = [lines for lines, _ in read], sum(is_scan for _, is_scan in read)
    if not any(pages):
        raise InputError("it holds no text. If it is a scan, run it through OCR first.")
    if scans:
        logger.warning("%s: %d of %d pages are scans, which need OCR", name, scans, len(pages))
    yield _join(name, _prose(pages))


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted. Save a copy without the password.") from None
        raise InputError("it is damaged, or is not a PDF.") from None


def _read_page(page: Any) -> tuple[list[Line], bool]:
    """Its lines, and whether it is a scan."""
    # The garbage collector would close these in any thread, and without the lock.
    with closing(page), closing(page.get_textpage()) as text:
        lines = list(_lines(text))
        return lines, not lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(page: Any) -> Iterator[Line]:
    # One character at a time, so that an offset in the text is also an index for its box.
    codes = (raw.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    for match in _LINE.finditer("".join(chr(min(code, 0x10FFFF)) for code in codes)):
        text = re.sub(f"[{_LINE_END_HYPHENS}]", "-", match[0].rstrip())
        samples = [match.start() + (len(text) - 1) * quarter // 4 for quarter in range(5)]
        boxes = [page.get_charbox(index, loose=True) for index in samples]
        yield Line(
            text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
            left=boxes[0][0],
            right=boxes[-1][2],
            bottom=median_low(box[1] for box in boxes),
            height=median_low(box[3] - box[1] for box in boxes),
            is_monospaced=all(_is_monospaced(page, i) for i in (samples[0], samples[-1])),
        )


def _is_monospaced(page: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(page.raw, index, name, len(name), None)
    return bool(_MONOSPACED.search(name.value))


def _prose(pages: list[list[Line]]) -> list[list[Line]]:
    """A running head stands at a page's edge, and in the same place on another page."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text.lower()), round(line.bottom / 4)

    ordered = [sorted(lines, key=lambda line: line.bottom) for lines in pages]
    edges = [{*lines[:2], *lines[-2:]} for lines in ordered]
    counts = Counter(found for lines in edges for found in set(map(pattern, lines)))
    is_typescript = mode(line.is_monospaced for lines in pages for line in lines)

    def is_furniture(line: Line) -> bool:
        return counts[pattern(line)] > 1 or bool(_PAGE_NUMBER.fullmatch(pattern(line)[0]))

    return [
        [
            line
            for line in lines
            if not (line in edge and is_furniture(line))
            and (is_typescript or not line.is_monospaced)
        ]
        for lines, edge in zip(pages, edges, strict=True)
    ]


def _join(name: str, pages: list[list[Line]]) -> Source:
    steps = [round(a.bottom - b.bottom) for lines in pages for a, b in pairwise(lines)]
    leading = mode([step for step in steps if step > 0] or [0])
    parts, starts, offset = [], [], 0
    above = None
    for lines in pages:
        starts.append(offset)
        for index, line in enumerate(lines):
            if above:
                nearby = lines[max(index - 3, 0) : index + 3]
                margin = max((o.right for o in nearby if o.left < above.right), default=0)
                is_break = _ends_paragraph(above, line, leading, margin)
                parts.append("\n\n" if is_break else "\n")
                offset += len(parts[-1])
            parts.append(line.text)
            offset += len(line.text)
            above = line
    return Source(name, "".join(parts), pages=starts)


def _ends_paragraph(above: Line, below: Line, leading: float, margin: float) -> bool:
    size = above.height
    if above.bottom - below.bottom > 1.25 * leading or abs(below.height - size) > 0.15 * size:
        return True
    is_indented = 0.7 * size < below.left - above.left < 4 * size
    return ends_sentence(above.text) and (is_indented or above.right < margin - 6 * size)
