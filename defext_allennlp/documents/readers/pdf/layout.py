"""A page's columns and tables, in reading order."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import NamedTuple, Optional

from defext_allennlp.documents.lists import marker_at
from defext_allennlp.documents.notation import BULLET
from defext_allennlp.documents.readers.pdf.lines import (
    Line,
    body_size,
    find_lines,
    find_rows,
    joined,
)

Span = tuple[float, float]

_DEEPEST = 8
_MOST_GUTTERS = 6
_MOST_COLUMNS = 50
_LONGEST_COLUMN = 400
_LABEL = re.compile(r"\d{1,3}|[A-Z]?[\d.]+[a-z]?|\[\w{1,8}\]|[*†‡§¶]+")
_BULLET = re.compile(r"[o§➢➤►▶✓✔❖◆◇□∗\ue000-\uf8ff]")


@dataclass
class Table:
    # Rows of cells of lines.
    rows: list[list[list[Line]]]


Region = list[Line] | Table


def find_regions(pieces: list[Line]) -> Iterator[Region]:
    for part in _drawn_columns(_with_markers(pieces)):
        yield from _regions(part, 0)


def _with_markers(pieces: list[Line]) -> list[Line]:
    """A list's markers are no column: each joins its text."""
    done: list[Line] = []
    for row in find_rows(pieces):
        before, marker = None, None
        for piece in row:
            if marker and piece.left - marker.right < 6 * piece.size and not _is_marker(piece):
                if _BULLET.fullmatch(marker.text):
                    marker.keep([replace(marker.words[0], text=BULLET)])
                piece = done[-1] = joined([marker, piece])
                marker = None
            else:
                done.append(piece)
                is_first = not before or piece.left - before.right > 1.5 * piece.size
                marker = piece if is_first and _is_marker(piece) else None
            before = piece
    return sorted(done, key=lambda piece: piece.order)


def _is_marker(piece: Line) -> bool:
    text = piece.text
    return marker_at(text + " ") == text or bool(_LABEL.fullmatch(text) or _BULLET.fullmatch(text))


def _drawn_columns(pieces: list[Line]) -> Iterator[list[Line]]:
    """Most programs draw one column of prose, and then go up to the top of the next."""
    part: list[Line] = []
    for piece in pieces:
        if part and part[-1].baseline - piece.baseline > 1.8 * piece.size:
            column = _back_to(part[-_LONGEST_COLUMN:], piece.baseline - piece.size)
            beside = [other for other in column if other.right < piece.left]
            if len(beside) > 0.8 * len(column) and _is_prose(beside) and len(_spans(beside)) == 1:
                yield part
                part = []
        part.append(piece)
    yield part


def _back_to(pieces: list[Line], top: float) -> list[Line]:
    return list(takewhile(lambda piece: piece.baseline > top, reversed(pieces)))


def _regions(pieces: list[Line], depth: int) -> Iterator[Region]:
    rows = find_rows(pieces)
    spans = [_spans(row) for row in rows]
    # The rows before `done` are given out, and those before `tried` hold no more gutters.
    done = tried = index = 0
    while index < len(rows) and depth < _DEEPEST:
        gaps = sorted(_gaps(spans[index]), key=lambda gap: gap[0] - gap[1])[:_MOST_GUTTERS]
        size = rows[index][0].size
        gutters = [
            _gutter(spans, gap, index, tried, size) for gap in gaps if gap[1] - gap[0] > size / 2
        ]
        gutters.sort(key=lambda gutter: gutter.start - gutter.end)
        if not gutters:
            index += 1
            continue
        columns = next((g for g in gutters if _parts_columns(rows[g.start : g.end], g.x)), None)
        gutter = columns or _trimmed(gutters[0], rows)
        inside = [piece for row in rows[gutter.start : gutter.end] for piece in row]
        if columns:
            found = [r for side in _sides(inside, gutter.x) for r in _regions(side, depth + 1)]
        else:
            found = [table] if (table := _table(inside)) else []
        if found:
            yield from _lines(rows[done : gutter.start])
            yield from found
            done = gutter.end
        tried = index = max(gutter.end, index + 1)
    yield from _lines(rows[done:])


def _lines(rows: list[list[Line]]) -> Iterator[list[Line]]:
    if rows:
        yield find_lines(piece for row in rows for piece in row)


def _spans(pieces: list[Line]) -> list[Span]:
    """The parts of the page's width that they cover."""
    spans: list[Span] = []
    for piece in sorted(pieces, key=lambda piece: piece.left):
        if spans and piece.left < spans[-1][1] + piece.size / 3:
            spans[-1] = spans[-1][0], max(spans[-1][1], piece.right)
        else:
            spans.append((piece.left, piece.right))
    return spans


def _gaps(spans: list[Span]) -> list[Span]:
    return [(before[1], after[0]) for before, after in pairwise(spans)]


class _Gutter(NamedTuple):
    """A strip of white at `x`, which runs through a half-open range of rows."""

    x: float
    start: int
    end: int


def _gutter(spans: list[list[Span]], gap: Span, row: int, first: int, size: float) -> _Gutter:
    def narrowed(index: int) -> Optional[Span]:
        own = spans[index]
        place = bisect_right(own, gap[0], key=lambda span: span[1])
        inside = list(takewhile(lambda span: span[0] < gap[1], own[place : place + _MOST_GUTTERS]))
        free = _gaps([(gap[0], gap[0]), *inside, (gap[1], gap[1])])
        wide = [(left, right) for left, right in free if right - left > size / 2]
        # The right side keeps its margin, unless the row has text on both sides of the gap.
        is_open = wide and (wide[-1][1] >= gap[1] or own[0][0] < wide[-1][0] < own[-1][0])
        return wide[-1] if is_open else None

    start, end = row, row + 1
    while end < len(spans) and (narrower := narrowed(end)):
        gap, end = narrower, end + 1
    while start > first and (narrower := narrowed(start - 1)):
        gap, start = narrower, start - 1
    return _Gutter(sum(gap) / 2, start, end)


def _sides(pieces: list[Line], x: float) -> tuple[list[Line], list[Line]]:
    return [p for p in pieces if p.left < x], [p for p in pieces if p.left >= x]


def _is_prose(pieces: list[Line]) -> bool:
    texts = [piece.text for piece in pieces]
    long = [text for text in texts if text.count(" ") >= (2 if len(text) >= 20 else 3)]
    return len(long) >= 2 and sum(map(len, long)) > 0.6 * sum(map(len, texts))


def _parts_columns(rows: list[list[Line]], x: float) -> bool:
    """Whether the text on each side runs on by itself. In a table it is read across."""
    pieces = sorted((piece for row in rows for piece in row), key=lambda piece: piece.order)
    left, right = _sides(pieces, x)
    crossings = sum((a.left < x) != (b.left < x) for a, b in pairwise(pieces))
    both = sum(row[0].left < x < row[-1].left for row in rows)
    widths = _width(left), _width(right)
    if _is_margin(left, right) or _is_margin(right, left):
        return True
    # A table's cells are drawn whole, so its sides take fewer turns than its lines.
    is_by_cell = 2 < crossings < 1.5 * both - 1
    is_even = min(widths) > 0.55 * max(widths)
    has_stops = any(re.search(r"[.,;]", piece.text) for piece in pieces)
    return is_even and has_stops and not is_by_cell and _runs_on(left) and _runs_on(right)


def _is_margin(notes: list[Line], text: list[Line]) -> bool:
    """Whether these are notes in small type beside the text."""
    is_narrow = _width(notes) < 0.55 * _width(text)
    return is_narrow and body_size(notes) < 0.92 * body_size(text) and _runs_on(text)


def _width(pieces: list[Line]) -> float:
    return max(piece.right - piece.left for piece in pieces)


def _runs_on(pieces: list[Line]) -> bool:
    lines = [" ".join(piece.text for piece in row) for row in find_rows(pieces)]
    wrapped = sum(b[0].islower() and a[-1] not in ".;" for a, b in pairwise(lines))
    return _is_prose(pieces) and wrapped >= 0.25 * (len(lines) - 1)


def _trimmed(gutter: _Gutter, rows: list[list[Line]]) -> _Gutter:
    """A table ends with its last cell: a short line above or below it only happens to fit."""
    x, start, end = gutter
    while rows[start][-1].left < x:
        start += 1
    # Text above that only fits the second column is drawn before the first cell.
    first = next(row[0].order for row in rows[start:end] if row[0].left < x)
    while rows[start][0].left >= x and rows[start][0].order < first:
        start += 1
    # A footer may fit the second column too, but lies far below the last row.
    last_row = max(index for index in range(start, end) if rows[index][0].left < x)
    end = next((n for n in range(last_row + 1, end) if _is_far(rows[n - 1][0], rows[n][0])), end)
    last = max(index for index in range(start, end) if rows[index][-1].left >= x)
    drawn = range(rows[start][0].order, max(piece.order for piece in rows[last]))
    while last + 1 < end and rows[last + 1][0].order in drawn:
        last += 1
    return _Gutter(x, start, last + 1)


def _is_far(above: Line, below: Line) -> bool:
    return below.baseline - above.baseline > 3.5 * above.size


def _table(pieces: list[Line]) -> Optional[Table]:
    """Its cells are drawn row by row, which tells the rows apart however the cells are aligned."""
    spans = _spans(pieces)
    if not 1 < len(spans) <= _MOST_COLUMNS or len(pieces) <= len(spans):
        return None
    lefts = [left for left, _ in spans]
    column = {piece: bisect_right(lefts, piece.left) - 1 for piece in pieces}
    later = [piece for piece in pieces if column[piece]]
    # Stretched spaces may lie one above another, but they are narrow and seldom line up.
    is_wide = max(right - left for left, right in _gaps(spans)) > 2 * body_size(pieces)
    is_aligned = sum(piece.left - lefts[column[piece]] < 0.5 for piece in later) >= len(spans)
    # An equation's number and a proof's closing square stand alone at the right.
    if not (is_wide or is_aligned) or all(_is_marker(p) or len(p.text) == 1 for p in later):
        return None

    def is_new_row(before: Line, piece: Line) -> bool:
        is_first = column[before] == column[piece] == 0
        return column[piece] < column[before] or (is_first and _is_cut(before, piece))

    drawn = sorted(pieces, key=lambda piece: piece.order)
    turns = [column[a] > column[b] for a, b in pairwise(drawn) if is_new_row(a, b)]
    is_drawn_by_column = not any(turns) and (turns or _has_level_rows(pieces, column))
    if is_drawn_by_column:
        drawn = [piece for row in find_rows(pieces) for piece in row]
    rows: list[list[list[Line]]] = []
    for index, piece in enumerate(drawn):
        if not index or is_new_row(drawn[index - 1], piece):
            rows.append([[] for _ in spans])
        rows[-1][column[piece]].append(piece)
    return Table([[find_lines(cell) for cell in row] for row in rows])


def _has_level_rows(pieces: list[Line], column: dict[Line, int]) -> bool:
    """Whether there are several lines on the left, and a sentence begins beside each."""
    rows = [row for row in find_rows(pieces) if not column[row[0]]]
    return len(rows) > 1 and all(column[row[-1]] and row[-1].text[0].isupper() for row in rows)


def _is_cut(above: Line, below: Line) -> bool:
    """Whether two lines of the first column are two cells."""
    step = below.baseline - above.baseline
    return step > 1.6 * below.size or (step > below.size / 2 and above.is_bold != below.is_bold)
