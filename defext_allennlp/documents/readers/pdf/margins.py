"""What is printed around the text: line numbers, page numbers, running heads and footers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import pairwise
from statistics import median_low

from defext_allennlp.documents.paragraphs import ends_sentence
from defext_allennlp.documents.readers.pdf.lines import Line, Word, body_size, find_rows
from defext_allennlp.documents.readers.pdf.pages import Page

_PAGE_NUMBER = re.compile(
    r"\W*((page|p\.)\W*)?(\d{1,4}|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))( ?(of|/) ?\d{1,4})?[\s|–—\]-]*",
    re.I,
)
_NUMBER = re.compile(r"\d{1,9}")
# Shares of the page's height, at its top and at its foot.
_MARGIN, _RIM = 0.25, 0.07
# Left and right pages have their own heads, and a chapter's first page has none.
_NEAR_PAGES = (-4, -3, -2, -1, 1, 2, 3, 4)
_MOST_ROWS = 20
_MOST_RUNS = 12
_LINE_NUMBER_STEPS = (1, 2, 3, 4, 5, 10)


def without_line_numbers(pieces: list[Line]) -> list[Line]:
    columns: dict[tuple[int, int], list[tuple[Word, Line]]] = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        for end in {0, len(piece.words) - 1}:
            if re.fullmatch(r"\d{1,5}", (word := piece.words[end]).text):
                for side, place in enumerate((word.left, word.right)):
                    # Twice, so that rounding parts no column.
                    for shift in (0, 1):
                        column = columns[2 * side + shift, round(place / 4 + shift / 2)]
                        column.append((word, piece))
    numbers: set[int] = set()
    runs = {
        (id(run[0][0]), id(run[-1][0])): run
        for column in columns.values()
        for run in _even_runs(column)
    }
    for run in nlargest(_MOST_RUNS, runs.values(), key=len):
        if _counts_lines(run, pieces):
            numbers.update(id(word) for word, _ in run)
    kept = ((piece, [w for w in piece.words if id(w) not in numbers]) for piece in pieces)
    return [Line(words, piece.order) for piece, words in kept if words] if numbers else pieces


def _even_runs(column: list[tuple[Word, Line]]) -> Iterator[list[tuple[Word, Line]]]:
    counts = [int(word.text) for word, _ in column]
    start = 0
    while start < len(column) - 1:
        step, end = counts[start + 1] - counts[start], start + 2
        while end < len(column) and counts[end] - counts[end - 1] == step:
            end += 1
        if step in _LINE_NUMBER_STEPS and end - start >= (2 if step >= 5 else 3):
            yield column[start:end]
        start = end - 1


def _counts_lines(run: list[tuple[Word, Line]], pieces: list[Line]) -> bool:
    """Numbered paragraphs and the rows of a table count up too."""
    words = [word for word, _ in run]
    step, size = int(words[1].text) - int(words[0].text), max(word.size for word in words)
    own = {piece for _, piece in run}
    top, bottom = words[0].baseline, words[-1].baseline
    near = [p for p in pieces if top - 3 * size < p.baseline < bottom + 3 * size]
    text = [p for p in near if not (p in own and len(p.words) == 1)]
    rows = find_rows(p for p in text if top - size / 2 < p.baseline < bottom + size / 2)
    count = step * (len(words) - 1) + 1
    if any(len(piece.words) > 1 for piece in own):
        # They are typed into the lines. Only a count of lines falls inside sentences.
        is_inside = any(
            p.words[1].text[0].islower() for w, p in run if p.words[0] is w and p.words[1:]
        )
        is_outside = all(p.words[0] is w for w, p in run)
        return step == 1 and len(rows) <= count and is_inside and is_outside
    left, right = min(word.left for word in words), max(word.right for word in words)
    if any(p.left < right and left < p.right and not p.text.isdigit() for p in text):
        return False
    # Ruled legal paper has a number for each line, wherever the text stands.
    steps = [b.baseline - a.baseline for a, b in pairwise(words)]
    is_ruled = len(words) >= 20 and max(steps) - min(steps) < 1
    return is_ruled or (len(rows) <= 1.25 * count and (step == 1 or len(rows) >= 0.5 * count))


def drop_running_text(pages: list[Page]) -> None:
    size = body_size(piece for page in pages for piece in page.pieces)
    rows = [find_rows(page.pieces) for page in pages]
    steps = [b[0].baseline - a[0].baseline for own in rows for a, b in pairwise(own)]
    leading = min(median_low(steps or [0]), 2.5 * size)
    for is_top in (True, False):
        edges = [
            [
                _Row(row, page.height, is_top)
                for row in (own if is_top else own[::-1])[: _MOST_ROWS + 1]
            ]
            for page, own in zip(pages, rows, strict=True)
        ]
        for number, page in enumerate(pages):
            near = {n: edges[number + n] for n in _NEAR_PAGES if 0 <= number + n < len(pages)}
            count = _count_running(edges[number], near, size, leading)
            dropped = {piece for row in edges[number][:count] for piece in row.pieces}
            page.pieces = [piece for piece in page.pieces if piece not in dropped]


class _Row:
    def __init__(self, pieces: list[Line], height: float, is_top: bool) -> None:
        self.pieces, self.size = pieces, max(piece.size for piece in pieces)
        self.text = " ".join(piece.text for piece in pieces)
        # From the edge of the page, in points and as a share of its height.
        self.depth = pieces[0].baseline if is_top else height - pieces[0].baseline
        self.share = self.depth / height
        self.wording = sorted(_NUMBER.sub("#", self.text.lower()).split())
        self.numbers = [int(number) for number in _NUMBER.findall(self.text)]
        # A mark at the start of a footnote is no page number.
        apart = [piece for piece in (pieces[0], pieces[-1]) if _PAGE_NUMBER.fullmatch(piece.text)]
        is_paged = apart and not ends_sentence(self.text)
        self.page = [int(n) for piece in apart for n in _NUMBER.findall(piece.text)[:1] if is_paged]

    def repeats(self, other: "_Row", pages_on: int, body: float) -> bool:
        if abs(self.depth - other.depth) > 3 or abs(self.size - other.size) > 0.1 * self.size:
            return False
        if any(number + pages_on in other.page for number in self.page):
            return self.size < 1.15 * body
        if self.wording != other.wording:
            return False
        if sorted(self.numbers) == sorted(other.numbers):
            return True
        # "Schedule 1" and "Schedule 2" may head two pages, and so may two such sentences.
        is_text = self.size > 1.15 * body or (self.size > 0.95 * body and ends_sentence(self.text))
        is_text = is_text and not re.search(r"(?i)\bpage\W*\d", self.text)
        return self.share < _RIM or not is_text


def _count_running(
    rows: list[_Row], near: dict[int, list[_Row]], body: float, leading: float
) -> int:
    """How many rows at this edge recur on nearby pages, and stand apart from the text."""
    count = 0
    for index, row in enumerate(rows[:_MOST_ROWS]):
        inner = rows[index + 1] if index + 1 < len(rows) else None
        is_number = bool(_PAGE_NUMBER.fullmatch(row.text)) and row.size < 1.3 * body
        is_apart = not inner or inner.depth - row.depth > max(1.3 * leading, 1.6 * row.size)
        is_paged = row.page and row.share < _RIM and is_apart
        if row.share > _MARGIN or not (
            is_number
            or is_paged
            or any(row.repeats(other, n, body) for n, own in near.items() for other in own)
        ):
            break
        is_in_own_type = inner and abs(inner.size - row.size) > 0.08 * body
        if is_apart or is_number or is_in_own_type or row.share < _RIM:
            count = index + 1
    return count
