"""The paragraphs that a model reads: unwrapped, tidy, and each with its title and list."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from defext_allennlp.core.document import Span
from defext_allennlp.documents.apparatus import without_apparatus
from defext_allennlp.documents.blocks import BOLD, DEFINED, HEADING, ITALIC, Block, Mark
from defext_allennlp.documents.grouping import group_blocks, is_one_paragraph
from defext_allennlp.documents.hyphens import LineEndHyphens
from defext_allennlp.documents.lists import after_marker
from defext_allennlp.documents.outline import blocks_of
from defext_allennlp.documents.paragraphs import Range
from defext_allennlp.documents.source import Source

# Sets a title or a list item off within a passage.
ITEM_BREAK = "\n\n"

_LETTERS = r"[^\W\d_]{1,40}"
_COLOUR_CODE = r"\x1b\[[\d;]{0,40}[mK]"
_UNPRINTED = r"[\u00ad\u200b\u2060\ufeff\0-\x08\x0e-\x1b]"
_UNTIDY = re.compile(
    rf"(?P<hyphen>(?<=[^\W\d_])[-‐][ \t]*[\r\n]\s*(?=(?P<right>{_LETTERS})))"
    rf"|(?P<invisible>\u00ad\s*[\r\n]\s*|(?:{_COLOUR_CODE}|{_UNPRINTED})+)"
    r"|(?P<space>\s{2,}|[^\S ])"
    r"|[\ufb00-\ufb06]|\w[\u0300-\u036f]+"
)
_WORD = re.compile(r"\w")
_LAST_WORD = re.compile(rf"{_LETTERS}$")


@dataclass(frozen=True)
class Passage:
    text: str
    # Pairs of offsets that correspond, in `text` and in the source. Between them nothing changed.
    anchors: Sequence[tuple[int, int]]
    # Tidied too. Their `start` is an offset in `text`.
    blocks: Sequence[Block] = ()

    def block_at(self, offset: int) -> Block:
        return self.blocks[bisect_right(self.blocks, offset, key=lambda block: block.start) - 1]

    def emphasis(self) -> tuple[Span, ...]:
        """The words that stand out from their paragraph. A `DEFINED` mark counts as bold."""
        spans = (
            Span(ITALIC if label == ITALIC else BOLD, block.start + start, block.start + end)
            for block in self.blocks
            for label, start, end in block.marked(BOLD, ITALIC, DEFINED)
            if label == DEFINED or not (block.kind == HEADING or _is_all_of(block, start, end))
        )
        return tuple(dict.fromkeys(spans))

    def in_source(self, start: int, end: int) -> Range:
        first = self.anchors[bisect_right(self.anchors, start, key=_own_offset) - 1]
        index = bisect_left(self.anchors, end, key=_own_offset)
        is_anchored = index < len(self.anchors) and self.anchors[index][0] == end
        last = self.anchors[index if is_anchored else index - 1]
        return first[1] + start - first[0], last[1] + end - last[0]


def _own_offset(anchor: tuple[int, int]) -> int:
    return anchor[0]


def _is_all_of(block: Block, start: int, end: int) -> bool:
    return start <= after_marker(block.text) + 1 and not _WORD.search(block.text, end)


def split_passages(source: Source | str) -> Iterator[Passage]:
    """A string is plain text. Reference lists, indexes and tables of contents are left out."""
    source = Source(None, source) if isinstance(source, str) else source
    hyphens = LineEndHyphens(source.text)
    for group in group_blocks(without_apparatus(blocks_of(source))):
        parts: list[str] = []
        anchors, length = [], 0
        for offset, part in _tidy_parts(source.text, group, hyphens):
            anchors.append((length, offset))
            parts.append(part)
            length += len(part)
        if (tidy := "".join(parts)).strip():
            yield Passage(tidy, anchors, [_moved(block, tidy, anchors) for block in group])


def _moved(block: Block, tidy: str, anchors: Sequence[tuple[int, int]]) -> Block:
    def own(offset: int) -> int:
        index = bisect_right(anchors, block.start + offset, key=lambda anchor: anchor[1])
        limit = anchors[index][0] if index < len(anchors) else len(tidy)
        return min(anchors[index - 1][0] + block.start + offset - anchors[index - 1][1], limit)

    start = own(0)
    marks = tuple(Mark(m.label, own(m.start) - start, own(m.end) - start) for m in block.marks)
    return replace(block, text=tidy[start : own(len(block.text))], start=start, marks=marks)


def _tidy_parts(
    text: str, blocks: Sequence[Block], hyphens: LineEndHyphens
) -> Iterator[tuple[int, str]]:
    """Each part of the passage, with the offset of what it stands for."""
    above = None
    for block in blocks:
        if above:
            yield above.end, " " if is_one_paragraph(above, block) else ITEM_BREAK
        done, above = block.start, block
        for match in _UNTIDY.finditer(text, block.start, block.end):
            yield done, text[done : match.start()]
            yield match.start(), _replacement(match, hyphens)
            done = match.end()
        yield done, text[done : block.end]


def _replacement(match: re.Match[str], hyphens: LineEndHyphens) -> str:
    if match["hyphen"]:
        left = _LAST_WORD.findall(match.string, max(match.start() - 40, 0), match.start())[0]
        return hyphens.between(left, match["right"])
    if match["invisible"]:
        return ""
    return " " if match["space"] else unicodedata.normalize("NFKC", match[0])
