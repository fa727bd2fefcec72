"""What is printed around the text: line numbers, page numbers, running heads and footers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import pairwise
from statistics import median_low

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.paragraphs import ends_sentence, leads_on
from defext_allennlp.documents.readers.pdf.lines import Line, Word, body_size, find_rows
from defext_allennlp.documents.readers.pdf.pages import Page

_PAGE_NUMBER = re.compile(
    r"[\s|–—\[-]*((page|p\.)\W*)?(\d{1,4}|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))"
    r"( ?(of|/) ?\d{1,4})?[\s|–—\]-]*",
    re.I,
)
_NUMBER = re.compile(r"\d{1,9}")
# Shares of the page's height, at its top and at its foot.
_MARGIN, _RIM = 0.25, 0.07
# Left and right pages have their own heads, and a chapter's first page has none.
_NEAR_PAGES = (-4, -3, -2, -1, 1, 2, 3, 4)
_MOST_ROWS = 20
_MOST_RUNS = 32
_LINE_NUMBER_STEPS = (1, 2, 3, 4, 5, 10)

_Edge = tuple[int, int]
_Number = tuple[Word, Line]


def drop_line_numbers(pages: list[Page]) -> None:
    # The last number in each margin of the page before.
    lasts: dict[_Edge, int] = {}
    for page in pages:
        columns = _number_columns(page.pieces)
        runs = [(edge, run) for edge, column in columns.items() for run in _even_runs(column)]
        longest = nlargest(_MOST_RUNS, runs, key=lambda found: len(found[1]))
        counts = [(edge, run) for edge, run in longest if _counts_lines(run, page.pieces)]
        # A last page may have too few lines to show a count of its own.
        for edge, last in lasts.items():
            column = columns.get(edge, [])
            if 0 < len(column) <= 2 and int(column[0][0].text) in (1, last + 1, last + 5):
                counts.append((edge, column))
        lasts = {edge: int(run[-1][0].text) for edge, run in counts}
        if numbers := {id(word) for _, run in counts for word, _ in run}:
            kept = ((p, [word for word in p.words if id(word) not in numbers]) for p in page.pieces)
            page.pieces = [Line(words, piece.order) for piece, words in kept if words]


def _number_columns(pieces: list[Line]) -> dict[_Edge, list[_Number]]:
    """The numbers at either end of a piece, by where their left sides and their right sides lie."""
    columns = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        for end in {0, len(piece.words) - 1}:
            if re.fullmatch(r"\d{1,5}", (word := piece.words[end]).text):
                # On two grids, so that rounding parts no column.
                for grid, place in enumerate(
                    (word.left, word.left + 2, word.right, word.right + 2)
                ):
                    columns[grid, round(place / 4)].append((word, piece))
    return columns


def _even_runs(column: list[_Number]) -> Iterator[list[_Number]]:
    counts = [int(word.text) for word, _ in column]
    start = 0
    while start < len(column) - 1:
        step, end = counts[start + 1] - counts[start], start + 2
        while end < len(column) and counts[end] - counts[end - 1] == step:
            end += 1
        if step in _LINE_NUMBER_STEPS and end - start >= (2 if step >= 5 else 3):
            yield column[start:end]
        start = end - 1


def _counts_lines(run: list[_Number], pieces: list[Line]) -> bool:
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
        # They are typed into the lines, and unlike "2 cups" and "3 eggs" fall inside a sentence.
        if step > 1 or len(rows) > count or any(p.words[0] is not word for word, p in run):
            return False
        ends = {word.text for _, piece in run for word in (*piece.words[1:2], piece.words[-1])}
        return not FUNCTION_WORDS.isdisjoint(ends)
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
        is_sentence = ends_sentence(self.text) or leads_on(self.text) or " means " in self.text
        is_text = self.size > (0.95 if is_sentence else 1.15) * body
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
