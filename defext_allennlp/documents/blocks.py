"""
What every reader makes of a document: a flat run of blocks, in reading order.

Readers know formats, and nothing about terms. They say what the author marked, and change no word.
A block holds those that follow it at a greater `depth`, as an item holds its sub-items.
"""

from dataclasses import dataclass
from typing import NamedTuple, Optional

from defext_allennlp.core.labels import BOLD as BOLD
from defext_allennlp.core.labels import ITALIC as ITALIC

PARAGRAPH = "paragraph"
HEADING = "heading"
# Its text begins with its marker as printed: "• ", "(b) ".
ITEM = "item"
# Its text is its cells, a tab apart, each under a `CELL` mark. An empty cell has an empty mark.
ROW, HEADER_ROW = "row", "header row"
# The term of a term-and-description pair. It holds its description. Terms in a row share one.
TERM = "term"
# What the author calls a definition. Its text is the caption, such as "Definition 2.1 (Field)",
# and it holds the body.
DEFINITION = "definition"

# Labels of marks, beside `BOLD` and `ITALIC`. `DEFINED` says outright that a term is defined here,
# as <dfn> does. `CODE` is code or mathematics within a line, which is kept as written.
DEFINED, CODE, CELL = "Defined", "Code", "Cell"


class Mark(NamedTuple):
    """A half-open range of its block's text. Marks with one label do not overlap."""

    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Block:
    kind: str
    # A line break in it only wraps a line.
    text: str
    # Where `text` begins in its source's text.
    start: int = 0
    marks: tuple[Mark, ...] = ()
    depth: int = 0
    # A heading's, from 1. It is 0 for one that is only guessed from plain text.
    level: int = 0
    # The page and the line of the file on which it begins, from 1, where the format has them.
    page: Optional[int] = None
    line: Optional[int] = None
    # The number of the clause or section that it is or lies in, such as "1.4(b)". Readers leave
    # it to `outline.blocks_of`.
    clause: Optional[str] = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def marked(self, *labels: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.label in labels]
