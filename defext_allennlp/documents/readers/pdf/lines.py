"""Words with their places on a page, and the lines that they make."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

from defext_allennlp.documents.notation import subscript, superscript

RAISED, LOWERED = 1, -1

# Distances are in ems. A wider gap parts columns or cells, unless it is a stretched space.
_WIDEST_SPACE, _WIDEST_TYPED_SPACE = 0.9, 1.5
_NARROWEST_SPACE = 0.13
# A superscript lies nearer to its line than this, and the next line lies further.
_REACH = 0.58
# TeX draws the stroke of "≠" first, and then the sign under it.
_STROKE = "\u0338"


class Font(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    is_monospaced: bool = False


@dataclass(slots=True)
class Word:
    """Or the part of one that is in one style. Places are in points from the top left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    is_spaced: bool
    shift: int = 0

    @property
    def shown(self) -> str:
        if not self.shift:
            return self.text
        return superscript(self.text) if self.shift == RAISED else subscript(self.text)


@dataclass(eq=False)
class Line:
    """A line, or a piece of one. `order` says when it was drawn."""

    words: list[Word]
    order: int
    left: float = field(init=False)
    right: float = field(init=False)
    baseline: float = field(init=False)
    size: float = field(init=False)
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = text_of(self.words)
        self.left = min(word.left for word in self.words)
        self.right = max(word.right for word in self.words)
        # By area, so that a long exponent does not outweigh its base.
        self.size = commonest((word.size, len(word.text) * word.size**2) for word in self.words)
        baselines = sorted(word.baseline for word in self.words if word.size == self.size)
        self.baseline = baselines[len(baselines) // 2]

    def keep(self, words: list[Word]) -> None:
        self.words, self.text = words, text_of(words)

    @cached_property
    def is_bold(self) -> bool:
        lettered = [word for word in self.words if re.search(r"[^\W\d_]{2}", word.text)]
        return all(word.font.is_bold for word in lettered or self.words)

    @cached_property
    def is_monospaced(self) -> bool:
        # A listing's line numbers and signs may be in another font.
        lettered = [word for word in self.words if re.search("[A-Za-z]", word.text)]
        return all(word.font.is_monospaced for word in lettered or self.words[-1:])


def text_of(words: Iterable[Word]) -> str:
    return "".join(" " * word.is_spaced + word.shown for word in words).lstrip()


def commonest(weighted: Iterable[tuple[float, float]]) -> float:
    totals: dict[float, float] = defaultdict(float)
    for size, weight in weighted:
        totals[size] += weight
    return max(totals, key=totals.__getitem__, default=0)


def body_size(lines: Iterable[Line]) -> float:
    return commonest((line.size, len(line.text)) for line in lines)


def find_pieces(words: list[Word]) -> list[Line]:
    """The runs of words that were drawn one after another, with no wide gap."""
    groups: list[list[Word]] = []
    base = None
    for word in words:
        if base and (last := groups[-1][-1]).text.endswith(_STROKE):
            last.text = last.text[:-1] + normalize("NFC", word.text[0] + _STROKE) + word.text[1:]
            last.right = word.right
            continue
        if base and _is_drop_capital(groups[-1], word):
            base.baseline, base.size, word.is_spaced = word.baseline, word.size, False
        if not (base and _goes_on(base, groups[-1][-1], word)):
            groups.append([])
            base = word
        elif word.size >= 0.95 * base.size:
            base = word
        groups[-1].append(word)
    return [Line(group, order) for order, group in enumerate(groups)]


def _is_drop_capital(before: list[Word], word: Word) -> bool:
    first = before[0]
    return (
        len(before) == len(first.text) == 1
        and first.text.isupper()
        and first.size > 1.8 * word.size
        and 0.5 * word.size < first.baseline - word.baseline < first.size
        and abs(word.left - first.right) < word.size
    )


def _goes_on(base: Word, last: Word, word: Word) -> bool:
    size = max(base.size, word.size)
    widest = _WIDEST_TYPED_SPACE if word.font.is_monospaced else _WIDEST_SPACE
    # A subscript goes back under its superscript.
    overlap = 4 if word.size < base.size else 1
    return (
        abs(word.baseline - base.baseline) < _REACH * size
        and -overlap * size < word.left - last.right < widest * size
    )


def find_rows(pieces: Iterable[Line]) -> list[list[Line]]:
    """The pieces that stand level with each other, from the top down and from left to right."""
    rows: list[list[Line]] = []
    base = None
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if not base or piece.baseline - base.baseline > _REACH * max(base.size, piece.size):
            rows.append([])
            base = piece
        elif piece.size > base.size:
            base = piece
        rows[-1].append(piece)
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def find_lines(pieces: Iterable[Line]) -> list[Line]:
    """The lines of one column or cell, with their superscripts and subscripts."""
    lines = [joined(row) for row in find_rows(pieces)]
    return [Line(list(with_scripts(line)), line.order) for line in lines]


def joined(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    placed = [(word, piece) for piece in row for word in piece.words]
    # A superscript may have been drawn later, into a gap that was left for it.
    if any(b.left < a.right - a.size / 2 and b.size != a.size for a, b in pairwise(row)):
        placed.sort(key=lambda pair: pair[0].left)
    for (before, one), (word, other) in pairwise(placed):
        if one is not other:
            word.is_spaced = abs(word.left - before.right) > _NARROWEST_SPACE * one.size
    return Line([word for word, _ in placed], min(piece.order for piece in row))


def with_scripts(line: Line, *, is_script: bool = False) -> Iterator[Word]:
    """Its words, with each superscript and subscript as one."""
    # A scanned line slopes, so each word is compared with the last that was on the line.
    base = next(word for word in line.words if word.size == line.size)
    baseline = line.baseline if len(base.text) <= 3 and not is_script else base.baseline
    shifts: list[int] = []
    right = line.left
    for word in line.words:
        rise = (baseline - word.baseline) / line.size
        is_small = word.size < 0.88 * line.size
        is_attached = not word.is_spaced or (bool(shifts) and shifts[-1] != 0)
        least = 0.08 if is_small and is_attached else 0.23 if is_small or is_attached else 1
        # As the "A" of "LaTeX" is.
        is_tucked = rise > 0 and word.text.isupper() and word.left < right - 0.3 * line.size
        shifts.append(0 if abs(rise) < least or is_tucked else RAISED if rise > 0 else LOWERED)
        if not (shifts[-1] or is_tucked):
            baseline, right = word.baseline, word.right
    before = None
    for shift, group in groupby(zip(shifts, line.words, strict=True), lambda pair: pair[0]):
        words = [word for _, word in group]
        if before and abs(words[0].left - before.right) < _NARROWEST_SPACE * line.size:
            words[0].is_spaced = False
        if shift:
            script = Line(words, 0)
            text = text_of(words if is_script else with_scripts(script, is_script=True))
            text = re.sub(r" ?([-+−=]) ?", r"\1", text)
            words = [replace(words[0], text=text, right=script.right, shift=shift)]
        yield from words
        before = words[-1]
