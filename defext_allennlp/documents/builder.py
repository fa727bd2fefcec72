"""
Assembles a `Source` from runs of styled text.

A reader is a function `(name, data: bytes, encoding) -> Iterator[Source]` in `readers/`, with a
row in `files.READERS`. For a file that it cannot read it raises `InputError`, with a clause that
goes on from the file's name ("it is encrypted."). It adds nothing that is struck out, hidden, a
comment, a footnote mark, a running head, navigation, a table of contents or a block of code.

    builder = Builder()
    builder.begin(HEADING, level=1)
    builder.add("1.2 Terms")
    with builder.holding(ITEM, marker="(a)"):
        builder.add("tarn", BOLD)
        builder.add(" means a small lake of under 10" + superscript("5") + " square metres.")
        builder.begin()
        builder.add("A second paragraph of the item.")
    with builder.holding(TERM):
        builder.add("col")
        builder.begin()
        builder.add("The lowest point of a ridge.")
    with builder.row():
        for text in ("scree", "Loose stones on a slope."):
            with builder.cell():
                builder.add(text)
    yield builder.source(name)

Clause numbers are read from the text, so a reader only has to write numbers as they are printed.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Optional

from defext_allennlp.documents.blocks import (
    CELL,
    HEADER_ROW,
    HEADING,
    ITEM,
    PARAGRAPH,
    ROW,
    TERM,
    Block,
    Mark,
)
from defext_allennlp.documents.lists import after_marker
from defext_allennlp.documents.paragraphs import find_paragraphs
from defext_allennlp.documents.source import Source

BLOCK_BREAK = "\n\n"

# A cell with more blocks than this is a column of a page.
_MOST_IN_CELL = 20
_SPACE = re.compile(r"\s+")


class _Run(NamedTuple):
    text: str
    labels: tuple[str, ...] = ()
    page: int = 0


@dataclass
class _Draft:
    kind: str
    depth: int
    level: int = 0
    marker: str = ""
    line: Optional[int] = None
    runs: list[_Run] = field(default_factory=list)
    # Of a row: the index of the run that begins each cell after the first.
    tabs: list[int] = field(default_factory=list)


class Builder:
    """Blocks without text are dropped, so `begin` may be called freely."""

    def __init__(self) -> None:
        # The line of the file that is being read. Readers of formats with lines keep it current.
        self.line: Optional[int] = None
        self._page = self._depth = 0
        self._drafts: list[_Draft] = []
        self._open = _Draft(PARAGRAPH, 0)
        # Space is held back until text follows it, so that no block or mark ends in any.
        self._space = _Run("")
        self._rows: list[list[list[_Draft]]] = []

    def begin(
        self, kind: str = PARAGRAPH, *, level: int = 0, marker: str = "", depth: int = 0
    ) -> None:
        """
        Ends the block before. `depth` counts from the innermost `holding`, for formats that give a
        list's level as a number. An item or term that still waits for its text takes the place of
        a paragraph, as in `<li><p>`, and hands its marker to any other block.
        """
        waiting = None if self._open.runs else self._open
        if waiting and waiting.depth < self._depth and kind == PARAGRAPH:
            return
        if waiting and waiting.depth < self._depth:
            marker = f"{waiting.marker} {marker}".strip()
        self._open = _Draft(kind, self._depth + depth, level, marker)

    @contextmanager
    def holding(self, kind: str, *, marker: str = "") -> Iterator[None]:
        """Begins an item, a term or a definition, which holds the further blocks begun inside."""
        self.begin(kind, marker=marker)
        with self.deeper():
            yield

    @contextmanager
    def deeper(self) -> Iterator[None]:
        """The blocks begun inside belong to the one before, as a <dd>'s do to its <dt>."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if self._open.runs or self._open.depth >= self._depth:
                self._open = _Draft(PARAGRAPH, self._depth)

    def add(self, text: str, *labels: str) -> None:
        """Text under the marks with these labels. Each run of white space becomes one space."""
        text = _SPACE.sub(" ", text)
        if text.startswith(" ") and not self._space.text:
            self._space = _Run(" ", labels)
        if not (words := text.strip()):
            return
        draft = self._open
        if not draft.runs:
            self._drafts.append(draft)
            draft.line = self.line
            if draft.marker:
                draft.runs.append(_Run(draft.marker + " ", (), self._page))
        elif self._space.text:
            draft.runs.append(self._space._replace(page=self._page))
        draft.runs.append(_Run(words, labels, self._page))
        self._space = _Run(" " * text.endswith(" "), labels)

    def wrap(self) -> None:
        """A printed line ends within the block. A word hyphenated here is rejoined later."""
        self._space = _Run("\n")

    def close_up(self) -> None:
        """Drops the space that was added last, as before a comma where a word was left out."""
        self._space = _Run("")

    def add_plain(self, text: str) -> None:
        """Preformatted prose, whose paragraphs are found as in a text file."""
        for start, end in find_paragraphs(text):
            self.begin()
            for line in text[start:end].splitlines():
                self.add(line)
                self.wrap()
        self.begin()

    def turn_page(self) -> None:
        """Call it before each page, the first and empty ones too. The open block goes on."""
        self._page += 1

    @contextmanager
    def row(self, *, is_header: bool = False) -> Iterator[None]:
        """
        A table's row, with a `cell` inside for each cell. One that only lays text out, with a
        single cell or with a list marker as its first, gives the blocks that it stands for.
        """
        self._rows.append([])
        yield
        cells = self._rows.pop()
        filled = [cell for cell in cells if cell]
        if len(filled) == 3 and _is_marker(filled[0], filled[2]) and _is_marker(*filled[1:]):
            filled[0][0].runs += [_Run(" "), *filled.pop(1)[0].runs]
        if len(filled) == 2 and _is_marker(*filled):
            [marker], (first, *others) = filled
            for draft in others:
                draft.depth += 1
            kind = HEADING if first.kind == HEADING else ITEM
            runs = [*marker.runs, _Run(" ", (), marker.runs[0].page), *first.runs]
            self._drafts += [_Draft(kind, self._depth, first.level, "", marker.line, runs), *others]
        elif len(filled) < 2 or any(map(_is_a_page, filled)):
            self._drafts += [draft for cell in filled for draft in cell]
        else:
            self._drafts.append(_joined(cells, HEADER_ROW if is_header else ROW, self._depth))

    @contextmanager
    def cell(self) -> Iterator[None]:
        outer, self._drafts = self._drafts, []
        self._open = _Draft(PARAGRAPH, self._depth)
        yield
        self._rows[-1].append(self._drafts)
        self._drafts, self._open = outer, _Draft(PARAGRAPH, self._depth)

    def source(self, name: Optional[str]) -> Source:
        blocks: list[Block] = []
        pages: list[int] = []
        start = 0
        for draft in self._drafts:
            blocks.append(_block(draft, start))
            for run in draft.runs:
                pages += [start] * (run.page - len(pages))
                start += len(run.text)
            start += len(BLOCK_BREAK)
        text = BLOCK_BREAK.join(block.text for block in blocks)
        headings = [(b.start, " ".join(b.text.split())) for b in blocks if b.kind == HEADING]
        return Source(name, text, pages, headings, blocks=blocks)


def _text(draft: _Draft) -> str:
    return "".join(run.text for run in draft.runs)


def _is_marker(cell: list[_Draft], beside: list[_Draft]) -> bool:
    """Beside another figure, "1.5" is a figure too."""
    text = _text(cell[0])
    is_figure = re.fullmatch(r"\d+\.\d+", text) and not re.search("[a-z]{3}", _text(beside[0]))
    return len(cell) == 1 and after_marker(text + " ") > len(text) and not is_figure


def _is_a_page(cell: list[_Draft]) -> bool:
    return len(cell) > _MOST_IN_CELL or any(
        draft.kind in (ROW, TERM) or (draft.kind == HEADING and len(cell) > 1) for draft in cell
    )


def _joined(cells: list[list[_Draft]], kind: str, depth: int) -> _Draft:
    row = _Draft(kind, depth, line=next(cell[0].line for cell in cells if cell))
    for count, cell in enumerate(cells):
        if count:
            row.runs.append(_Run("\t"))
            row.tabs.append(len(row.runs))
        for index, draft in enumerate(cell):
            row.runs += [_Run("\n")] * bool(index) + draft.runs
    return row


def _block(draft: _Draft, start: int) -> Block:
    offsets = [0]
    ranges: dict[str, list[list[int]]] = {}
    for run in draft.runs:
        first = offsets[-1]
        offsets.append(first + len(run.text))
        for label in dict.fromkeys(run.labels if run.text.strip() else ()):
            own = ranges.setdefault(label, [])
            before = draft.runs[len(offsets) - 3]
            # A space that is in the style joins two runs, and so does the end of a line.
            is_joined = before.text == "\n" or (before.text == " " and label in before.labels)
            if own and own[-1][1] == first - is_joined:
                own[-1][1] = offsets[-1]
            else:
                own.append([first, offsets[-1]])
    if draft.kind in (ROW, HEADER_ROW):
        starts = [0, *(offsets[index] for index in draft.tabs), offsets[-1] + 1]
        ranges[CELL] = [
            [first, after - 1] for first, after in zip(starts, starts[1:], strict=False)
        ]
    marks = (Mark(label, *place) for label, own in ranges.items() for place in own)
    return Block(
        draft.kind,
        _text(draft),
        start,
        tuple(sorted(marks, key=lambda mark: mark.start)),
        draft.depth,
        draft.level,
        page=next((run.page for run in draft.runs if run.page), None),
        line=draft.line,
    )
