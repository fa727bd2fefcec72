from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Optional

from defext_allennlp.documents.blocks import Block


@dataclass(frozen=True)
class Source:
    """A document's text. `pages` and `headings` give the offset at which each begins, in order."""

    name: Optional[str]
    text: str
    pages: Sequence[int] = ()
    # `None` where the format does not mark headings.
    headings: Optional[Sequence[tuple[int, str]]] = None
    # A very long text comes in parts. This is where the part begins; the others are within it.
    offset: int = 0
    # `None` for plain text.
    blocks: Optional[Sequence[Block]] = None
    # The file as written, with its markup, where blocks have a `line` in it.
    file_text: str = ""

    def page_at(self, offset: int) -> Optional[int]:
        return bisect_right(self.pages, offset) or None

    def heading_at(self, offset: int) -> Optional[str]:
        headings = self.headings or ()
        count = bisect_right(headings, offset, key=lambda heading: heading[0])
        return headings[count - 1][1] if count else None
