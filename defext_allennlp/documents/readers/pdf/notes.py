"""Footnotes, and the marks that point to them."""

import re

from defext_allennlp.documents.notation import is_note_mark
from defext_allennlp.documents.readers.pdf.lines import RAISED, Line, Word, body_size, text_of

# A note's type is smaller than this share of the text's, or else it has only so many lines.
_SMALL, _MOST_LINES = 0.93, 12
_LABEL = re.compile(r"\d{1,3}|[*∗†‡§¶]{1,3}|[a-z]|[ivx]{2,4}")
_PRINTED_LABEL = re.compile(r"\[?(\d{1,3}|[*∗†‡]+)[.)\]]?|[⁰¹²³⁴-⁹]+")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹∗", "0123456789*", "[].)")
# What a power stands on: a number, a bracket, a symbol or a unit.
_BASE = re.compile(r"(?:[\d)]|(?<![^\W\d_])[^\W\d_]{1,2})$")


def split_notes(
    lines: list[Line], marks: set[str], size: float
) -> tuple[list[Line], dict[str, list[Line]]]:
    """
    A column's text, and the notes at its foot by their labels, without those labels. `marks` is
    what is raised on the page, and `size` is that of its text.
    """
    # Long notes may outweigh the text, which then is what stands above them.
    size = max(size, body_size(line for line in lines[:3] if line.text.count(" ") > 5))
    first = len(lines)
    for index in reversed(range(len(lines))):
        line, above = lines[index], lines[index - 1] if index else None
        is_small = line.size < _SMALL * size
        if not is_small and (line.size > 1.05 * lines[-1].size or len(lines) - index > _MOST_LINES):
            break
        is_apart = above is not None and line.baseline - above.baseline > 1.4 * line.size
        is_under_text = is_small and is_apart and above is not None and above.size > _SMALL * size
        if (label := _label(line)) in marks:
            is_raised = line.words[0].shift == RAISED
            opens = is_small or (is_raised and (is_apart or first < len(lines)))
        else:
            # Small print that is numbered "1." may be a list. A note may go on from the last page.
            is_bare = bool(label) and line.words[0].text[-1] not in ".)"
            opens = is_under_text and (is_bare or line.text[0].islower())
        first = index if opens else first
    notes: dict[str, list[Line]] = {}
    own: list[Line] = []
    for line in lines[first:]:
        label = _label(line)
        if not notes or (label and label not in notes and (label in marks or line.words[0].shift)):
            own = notes[label] = []
            line = Line(line.words[bool(label) :], line.order)
        own.append(line)
    return lines[:first], notes


def _label(line: Line) -> str:
    word = line.words[0]
    pattern = _LABEL if word.shift == RAISED else _PRINTED_LABEL
    return word.text.translate(_DIGITS) if line.words[1:] and pattern.fullmatch(word.text) else ""


def raised_on(lines: list[Line]) -> set[str]:
    return {_mark(word) for line in lines for word in line.words[1:]} - {""}


def _mark(word: Word) -> str:
    return word.text.translate(_DIGITS) if word.shift == RAISED else ""


def drop_marks(lines: list[Line], labels: set[str]) -> None:
    """A note has one mark, so "m²" stays on a page that has a second footnote."""
    best: dict[str, tuple[int, Word]] = {}
    marks = set()
    for line in lines:
        for index, word in enumerate(line.words):
            if not (index and word.shift == RAISED):
                continue
            before = text_of(line.words[max(index - 4, 0) : index])
            if is_clear := is_note_mark(before, word.text):
                marks.add(id(word))
            rank = 2 if is_clear else 0 if _BASE.search(before) else 1
            if (label := _mark(word)) in labels and rank > best.get(label, (-1,))[0]:
                best[label] = rank, word
    marks.update(id(word) for _, word in best.values())
    for line in lines:
        if any(id(word) in marks for word in line.words):
            line.keep([word for word in line.words if id(word) not in marks])
