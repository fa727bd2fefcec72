"""A text as the paragraphs that a model reads: unwrapped, tidy, and each with its list."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from defext_allennlp.documents.hyphens import LineEndHyphens
from defext_allennlp.documents.lists import follows, marker_at
from defext_allennlp.documents.paragraphs import (
    Range,
    best_cut,
    ends_sentence,
    find_paragraphs,
    leads_on,
)

# Sets a list item off within a passage.
ITEM_BREAK = "\n\n"

# Past this many characters, a paragraph or list goes on in a passage of its own.
LONGEST_PASSAGE = 20_000

_LETTERS = r"[^\W\d_]{1,40}"
_COLOUR_CODE = r"\x1b\[[\d;]{0,40}[mK]"
_UNPRINTED = r"[\u00ad\u200b\u2060\ufeff\0-\x08\x0e-\x1b]"
_UNTIDY = re.compile(
    rf"(?P<hyphen>(?<=[^\W\d_])[-‐][ \t]*[\r\n]\s*(?=(?P<right>{_LETTERS})))"
    rf"|(?P<invisible>\u00ad\s*[\r\n]\s*|(?:{_COLOUR_CODE}|{_UNPRINTED})+)"
    r"|(?P<space>\s{2,}|[^\S ])"
    r"|[\ufb00-\ufb06]|\w[\u0300-\u036f]+"
)
_LAST_WORD = re.compile(rf"{_LETTERS}$")


@dataclass(frozen=True)
class Passage:
    text: str
    # Pairs of offsets that correspond, in `text` and in the source. Between them nothing changed.
    anchors: Sequence[tuple[int, int]]

    def in_source(self, start: int, end: int) -> Range:
        first = self.anchors[bisect_right(self.anchors, start, key=_own_offset) - 1]
        index = bisect_left(self.anchors, end, key=_own_offset)
        is_anchored = index < len(self.anchors) and self.anchors[index][0] == end
        last = self.anchors[index if is_anchored else index - 1]
        return first[1] + start - first[0], last[1] + end - last[0]


def _own_offset(anchor: tuple[int, int]) -> int:
    return anchor[0]


def split_passages(text: str) -> Iterator[Passage]:
    hyphens = LineEndHyphens(text)
    for paragraphs in _with_their_lists(text):
        parts: list[str] = []
        anchors, length = [], 0
        for offset, part in _tidy_parts(text, paragraphs, hyphens):
            anchors.append((length, offset))
            parts.append(part)
            length += len(part)
        if (tidy := "".join(parts)).strip():
            yield Passage(tidy, anchors)


def _cut_paragraphs(text: str) -> Iterator[Range]:
    for start, end in find_paragraphs(text):
        while end - start > LONGEST_PASSAGE:
            cut = best_cut(text, start, LONGEST_PASSAGE)
            yield start, start + len(text[start:cut].rstrip())
            start = cut
        yield start, end


def _with_their_lists(text: str) -> Iterator[list[Range]]:
    group: list[Range] = []
    markers: list[str] = []
    for start, end in _cut_paragraphs(text):
        marker = marker_at(text, start)
        if group:
            above = text[slice(*group[-1])]
            is_item = marker and (
                not ends_sentence(above) or any(follows(marker, other) for other in markers)
            )
            if not (is_item or leads_on(above)) or end - group[0][0] > LONGEST_PASSAGE:
                yield group
                group, markers = [], []
            elif marker:
                markers.append(marker)
        group.append((start, end))
    if group:
        yield group


def _tidy_parts(
    text: str, paragraphs: list[Range], hyphens: LineEndHyphens
) -> Iterator[tuple[int, str]]:
    """Each part of the passage, with the offset of what it stands for."""
    done = None
    for start, end in paragraphs:
        if done is not None:
            yield done, ITEM_BREAK
        done = start
        for match in _UNTIDY.finditer(text, start, end):
            yield done, text[done : match.start()]
            yield match.start(), _replacement(match, hyphens)
            done = match.end()
        yield done, text[done:end]
        done = end


def _replacement(match: re.Match[str], hyphens: LineEndHyphens) -> str:
    if match["hyphen"]:
        left = _LAST_WORD.findall(match.string, max(match.start() - 40, 0), match.start())[0]
        return hyphens.between(left, match["right"])
    if match["invisible"]:
        return ""
    return " " if match["space"] else unicodedata.normalize("NFKC", match[0])
