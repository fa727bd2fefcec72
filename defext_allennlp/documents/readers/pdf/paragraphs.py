"""Which lines make a paragraph, also across a column, a page, a footnote or a figure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from statistics import median_low
from typing import Optional

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.lists import BULLETS, marker_at
from defext_allennlp.documents.paragraphs import ends_sentence, leads_on, looks_like_heading
from defext_allennlp.documents.readers.pdf.lines import Line

# No more than this many notes, captions and rows stand between the halves of a sentence.
_LONGEST_INTERRUPTION = 40
_MOST_PASSING = 4
_CAPTION = re.compile(r"(Fig(ure|\.)|Table|Exhibit|Chart) [A-Z]?[\dIVX.-]+[.:–—]?( [^a-z]|$)")
_LABELLED = re.compile(r"[^\s:]+( [^\s:]+){0,4}(:| [–—-]) \S")
_RELATION = re.compile(r"[=≤≥<>≈≡∈⊂⊆→]")


@dataclass(eq=False)
class Paragraph:
    """Or a table's row, which has `cells`."""

    lines: list[Line]
    # The page of each line.
    pages: list[int]
    # How far its lines stand from the margin, and whether the last had room for more.
    indent: float = 0
    is_short: bool = False
    opens_column: bool = False
    is_note: bool = False
    cells: list[list["Paragraph"]] = field(default_factory=list)

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class Splitter:
    def __init__(self, columns: Iterable[list[Line]]) -> None:
        steps = defaultdict(list)
        for lines in columns:
            for above, below in pairwise(lines):
                if below.text[0].islower() and _is_open(above) and not _is_entry(below):
                    steps[round(below.size)].append((below.baseline - above.baseline) / below.size)
        # In ems, by the size of the type, from lines that plainly run on.
        self._leadings = {size: median_low(own) for size, own in steps.items()}

    def split(self, lines: list[Line], page: int, margin: float = 0) -> list[Paragraph]:
        """The paragraphs of a column, whose indents count from `margin`."""
        paragraphs: list[Paragraph] = []
        rights = sorted(line.right for line in lines)
        for index, line in enumerate(lines):
            if not index or self._is_break(paragraphs[-1], line):
                paragraphs.append(Paragraph([], [], line.left - margin, opens_column=not index))
            last = paragraphs[-1]
            last.lines.append(line)
            last.pages.append(page)
            last.indent = min(last.indent, line.left - margin)
            near = lines[max(index - 5, 0) : index + 6]
            right = max(*(other.right for other in near), rights[len(rights) * 3 // 4])
            last.is_short = _had_room(line, lines[index + 1 : index + 2], right)
        return paragraphs

    def _is_break(self, paragraph: Paragraph, below: Line) -> bool:
        above, size = paragraph.lines[-1], below.size
        step = (below.baseline - above.baseline) / size
        is_apart = step > 1.2 * self._leadings.get(round(size), 1.3)
        if _differ(above.size, size) or step > 3.5:
            return True
        if is_apart and above.is_monospaced != below.is_monospaced:
            return True
        if _is_formula(below) and not ends_sentence(above.text) and not _is_title(paragraph):
            return False
        if _is_formula(above) and below.text[0].islower() and not ends_sentence(above.text):
            return False
        shift = (below.left - above.left) / size
        if _is_unfinished(above) and not marker_at(below.text):
            return is_apart and not below.text[0].islower()
        if is_apart or _starts_anew(paragraph, below):
            return True
        if paragraph.is_short and shift > 1.2 and not marker_at(above.text):
            return True
        is_first = len(paragraph.lines) == 1
        if is_first and paragraph.is_short and _is_entry(above) and _is_entry(below):
            return True
        if shift < -0.7 and ends_sentence(above.text) and below.text.count(" ") < 5:
            return _is_open(below) or not is_first
        # The first line of a paragraph is indented, or hangs.
        is_indented = abs(shift) > 0.7 and (not is_first or (shift > 0 and paragraph.is_short))
        return is_indented and not (_is_open(above) and below.text[0].islower())


def _starts_anew(paragraph: Paragraph, below: Line) -> bool:
    """By the words and their type alone."""
    above = paragraph.lines[-1]
    is_closed = not _is_open(above) or leads_on(above.text) and above.text[-1] != ","
    if marker := marker_at(below.text):
        # "…as in paragraph / (b) of this clause" wraps, and so does "…in clause / 7.2 above".
        is_bullet = marker in BULLETS and marker not in "–—-"
        is_hanging = below.left < above.left - below.size / 2 and len(paragraph.lines) > 1
        is_listed = marker_at(paragraph.lines[0].text) or re.search(r"[;,] (and|or)$", above.text)
        is_inline = not (paragraph.is_short or is_listed or is_hanging or ends_sentence(above.text))
        return is_bullet or is_hanging or paragraph.is_short or (is_closed and not is_inline)
    if _is_unfinished(above):
        return False
    if _is_title(paragraph) and not below.is_bold and paragraph.is_short:
        return not re.match(r"means|shall|is\b|are\b|[(:–—]", below.text)
    is_hung = 0.7 < (below.left - paragraph.lines[0].left) / below.size < 12
    opens_entry = _is_entry(below) and _is_entry(paragraph.lines[0]) and not is_hung
    if ends_sentence(above.text):
        return paragraph.is_short or opens_entry or below.is_bold > above.is_bold
    if opens_entry:
        return paragraph.is_short or is_closed
    is_long_title = above.is_bold and below.is_bold and above.text.count(" ") > 4
    return paragraph.is_short and not (below.text[0].islower() or is_long_title)


def _had_room(line: Line, following: list[Line], right: float) -> bool:
    word = following[0].text.split(" ", 1)[0] if following else "x" * 8
    letter = (line.right - line.left) / len(line.text)
    return right - line.right > (len(word) + 1) * letter + max(line.size, (right - line.left) / 12)


def _differ(one: float, other: float) -> bool:
    return abs(one - other) > 0.08 * max(one, other)


def _is_open(line: Line) -> bool:
    return not ends_sentence(line.text) and line.text[-1] not in ";:"


def _is_unfinished(line: Line) -> bool:
    """Whether no paragraph could end so."""
    last = line.text.rsplit(" ", 1)[-1]
    return (last in FUNCTION_WORDS and " " in line.text) or bool(re.search(r"\w[-,\xad]$", last))


def _is_entry(line: Line) -> bool:
    """Whether it begins as the entries of a glossary do."""
    is_marked = line.words[0].font.is_bold and not line.is_bold
    return is_marked or line.text[0] in '“"' or bool(_LABELLED.match(line.text))


def _is_title(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) <= 3 and all(line.is_bold for line in paragraph.lines)


def _is_formula(line: Line) -> bool:
    is_worded = len(re.findall(r"[^\W\d_]{4,}", line.text)) > 2
    return bool(_RELATION.search(line.text)) and not (
        is_worded or line.is_monospaced or marker_at(line.text)
    )


def rejoin(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """Joins the halves of each paragraph and row. What follows a page's text is a note."""
    done: list[Paragraph] = []
    for paragraph in paragraphs:
        if paragraph.cells:
            if not _join_row(done, paragraph):
                done.append(paragraph)
        elif first := _first_half(done[-_LONGEST_INTERRUPTION:], paragraph):
            for other in reversed(done[-_LONGEST_INTERRUPTION:]):
                if other is first or any(first in cell for cell in other.cells):
                    break
                other.is_note |= other.pages[-1] < paragraph.pages[0]
            first.lines += paragraph.lines
            first.pages += paragraph.pages
            first.is_short = paragraph.is_short
        else:
            done.append(paragraph)
    return done


def _first_half(before: list[Paragraph], second: Paragraph) -> Optional[Paragraph]:
    line = second.lines[0]
    is_lower = line.text[0].islower() and not marker_at(line.text)
    if second.is_note:
        note = next((other for other in reversed(before) if other.is_note), None)
        return note if note and is_lower and _is_open(note.lines[-1]) else None
    if _CAPTION.match(line.text) or _is_lone_line(second):
        return None
    nearest = None
    for first in islice(_interrupted(before, second, is_lower), _MOST_PASSING):
        goes_on = _goes_on(first, second, is_lower)
        # A few lines in the same type may be a note, or a head that is on one page only.
        is_whole = ends_sentence(first.lines[-1].text) and len(first.lines) <= 3
        if not (is_lower and (is_whole or _is_lone_line(first))):
            is_cut = not nearest or not first.is_short or _is_unfinished(first.lines[-1])
            return first if goes_on and is_cut else nearest
        nearest = nearest or (first if goes_on else None)
    return nearest


def _interrupted(before: list[Paragraph], second: Paragraph, is_lower: bool) -> Iterator[Paragraph]:
    """The paragraphs in its type that something has parted it from, the nearest first."""
    line, is_parted = second.lines[0], second.opens_column
    for other in reversed(before):
        first = _last_text(other, line) if other.cells else other
        if not first or first.is_note or _CAPTION.match(first.lines[0].text):
            is_parted = is_parted or is_lower
        elif _differ(first.lines[-1].size, line.size):
            if first.size > line.size and (len(first.lines) > 2 or not is_lower):
                return
            is_parted = is_parted or is_lower
        elif is_parted:
            yield first
        elif not (is_lower and other.opens_column and _is_lone_line(first)):
            return
        is_parted = is_parted or other.opens_column


def _is_lone_line(paragraph: Paragraph) -> bool:
    text = paragraph.lines[0].text
    return len(paragraph.lines) == 1 and text.count(" ") < 6 and looks_like_heading(text)


def _goes_on(first: Paragraph, second: Paragraph, is_lower: bool) -> bool:
    above, line = first.lines[-1], second.lines[0]
    if _starts_anew(first, line):
        return False
    if _is_unfinished(above):
        return True
    if is_lower:
        return not (_is_lone_line(first) and above.text.istitle())
    is_closed = first.is_short or _is_lone_line(first) or line.is_bold > above.is_bold
    return _is_open(above) and not is_closed


def _last_text(row: Paragraph, line: Line) -> Optional[Paragraph]:
    """The end of the cell that a line on the next page stands under."""
    cells = [
        cell for cell in row.cells[1:] if cell and abs(cell[-1].lines[-1].left - line.left) < 2
    ]
    return cells[0][-1] if cells else None


def _join_row(done: list[Paragraph], row: Paragraph) -> bool:
    """A row that a page cuts in two has nothing more in its first cell."""
    if row.cells[0] or not row.opens_column:
        return False
    above = next((p for p in reversed(done[-_LONGEST_INTERRUPTION:]) if not p.is_note), None)
    if not above or len(above.cells) != len(row.cells):
        return False
    for cell, rest in zip(above.cells, row.cells, strict=True):
        cell[:] = rejoin(cell + rest)
    return True


def with_notes_placed(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Each note stays on its page, but parts no sentence from its list, and no table."""
    notes = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.is_note:
            notes[paragraph.pages[0]].append(paragraph)
    text = [paragraph for paragraph in paragraphs if not paragraph.is_note]
    # By page: the index of the paragraph that its notes go before.
    places = {text[0].pages[0]: 0} if text else {}
    for index, (above, below) in enumerate(pairwise(text), 1):
        is_whole = ends_sentence(above.lines[-1].text) and not (above.cells and below.cells)
        marker = marker_at(below.lines[0].text)
        if is_whole and (not marker or re.match(r"\d+\.\d", marker)):
            places[_last_page(above)] = index
    if text:
        places[_last_page(text[-1])] = len(text)
    waiting = sorted(notes, reverse=True)
    for index, paragraph in enumerate(text):
        while waiting and (places.get(waiting[-1]) == index or waiting[-1] < paragraph.pages[0]):
            yield from notes[waiting.pop()]
        yield paragraph
    for page in reversed(waiting):
        yield from notes[page]


def _last_page(paragraph: Paragraph) -> int:
    return max([paragraph.pages[-1], *(cell[-1].pages[-1] for cell in paragraph.cells if cell)])
