"""Clause numbers such as "1.4(b)", read from the numbers that open headings and paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Optional

from defext_allennlp.documents.blocks import BOLD, HEADER_ROW, HEADING, ITEM, ROW, Block
from defext_allennlp.documents.lists import follows, marker_at
from defext_allennlp.documents.paragraphs import is_lone_title, leads_on

_NUMBER = r"\d{1,4}[A-Za-z]?(?:\.\d{1,4}){0,5}"
_NAMED = re.compile(
    rf"(?:(?i:article|section|sec\.|clause|rule|regulation)\s|§\s?)({_NUMBER}|[IVXL]{{1,7}})"
    r"(?=$|[.:]?\s+[A-Z“\"(–—-]|\.$)"
)
_DOTTED = re.compile(r"(\d{1,3}(?:\.\d{1,3}){1,5})\.?\s+(?=[A-Z“‘\"(])")
_WHOLE = re.compile(r"(\d{1,3})\.?\s+(?=[A-Z“‘\"(])")
_ROMAN = re.compile(r"[ivx]+|[IVX]+")

# The markers of the open lists by their styles, outermost first.
_Path = dict[str, str]


def with_clauses(blocks: Iterable[Block]) -> Iterator[Block]:
    numbering = _Numbering()
    for block in blocks:
        clause = numbering.read(block)
        yield replace(block, clause=clause) if clause else block


class _Numbering:
    def __init__(self) -> None:
        self._section = ""
        # In "Article 4", a paragraph "5." is 4(5), and not the next section.
        self._is_named = False
        self._path: _Path = {}
        # What a paragraph without a number lies in, by the depth of the block that says so.
        self._held: list[tuple[int, _Path]] = []
        self._headings: list[tuple[int, str]] = []
        self._introduces = False

    def read(self, block: Block) -> Optional[str]:
        if block.kind in (ROW, HEADER_ROW) and not _DOTTED.match(block.text):
            return self._written(self._around(block))
        offset = self._read_section(block)
        is_numbered = bool(offset)
        while marker := marker_at(block.text, offset):
            offset += len(marker) + 1
            if re.fullmatch(r"\(?\w+(?:\.\d+\)|[.)])", marker) and not _is_initial(marker, block):
                self._path, is_numbered = _continued(self._path, marker), True
        if is_numbered:
            self._around(block)
            self._held.append((block.depth, self._path))
        elif self._introduces and block.kind != ITEM:  # "(1) In this Act:", and unnumbered terms.
            self._held = [(-1, self._path)]
        path = self._path if is_numbered else self._around(block)
        self._introduces = is_numbered and leads_on(block.text) and block.text[-1] in ":,–—"
        if not is_numbered and path:
            self._path = path
        return self._written(path)

    def _around(self, block: Block) -> _Path:
        while self._held and self._held[-1][0] >= block.depth:
            self._held.pop()
        return self._held[-1][1] if self._held else {}

    def _read_section(self, block: Block) -> int:
        """Takes in the section's number that the block opens with, and says where that ends."""
        named = _NAMED.match(block.text)
        match = named or _DOTTED.match(block.text)
        if not match and (whole := _WHOLE.match(block.text)) and self._is_section(block, whole):
            match = whole
        number = match[1] if match else None
        if block.kind == HEADING and block.level:
            while self._headings and self._headings[-1][0] >= block.level:
                self._headings.pop()
            # "Article 4" has its title in a heading of its own.
            is_title = self._is_named and self._held == [(block.depth, {})]
            outer = self._headings[-1][1] if self._headings else ""
            number = number or (self._section if is_title else outer)
            self._headings.append((block.level, number))
            named = named or (_NAMED.match(f"§{number}") if is_title else None)
        if number is not None:
            self._section, self._is_named, self._path, self._held = number, bool(named), {}, []
            self._introduces = False
        return match.end() if match else 0

    def _is_section(self, block: Block, number: re.Match[str]) -> bool:
        if block.kind == HEADING or not number[0].rstrip().endswith("."):
            return block.kind == HEADING
        if self._is_named or block.depth or follows(number[0].rstrip(), self._path.get("1.", "•")):
            return False
        if self._section:
            return str(int(number[1]) - 1) == self._section.partition(".")[0]
        title = block.text[number.end() :].removesuffix(".")
        is_short = len(title.split(maxsplit=3)) <= 3 and is_lone_title(title)
        return is_short or any(mark.start == 0 for mark in block.marked(BOLD))

    def _written(self, path: _Path) -> Optional[str]:
        parts = [f"({marker.strip('().')})" for marker in path.values()]
        if not self._section and next(iter(path), "") == "1.":
            parts[0] = parts[0].strip("()")
        return self._section + "".join(parts) or None


def _is_initial(marker: str, block: Block) -> bool:
    """As in "J. Smith"."""
    return bool(re.fullmatch(r"[A-Z]\.", marker)) and block.kind != HEADING and not block.depth


def _continued(path: _Path, marker: str) -> _Path:
    """A marker takes the place of the one in its style, and ends the lists within that."""
    count = marker.strip("().").partition(".")[0]
    style = "1" if count[0].isdigit() else "a" if count.islower() else "A"
    style += "." * marker.endswith(".")
    if _ROMAN.fullmatch(count) and not follows(marker, path.get(style, "•")):
        style = style.replace("a", "i").replace("A", "I")
    outer = list(path)[: list(path).index(style)] if style in path else list(path)
    return {own: path[own] for own in outer} | {style: marker}
