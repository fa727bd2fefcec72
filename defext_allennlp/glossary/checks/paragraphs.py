"""The passages that are checked, and how a place in one is shown to the user."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import Block
from defext_allennlp.documents.passages import Passage
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.proposers.markup import Markup
from defext_allennlp.glossary.stretches import split_stretches

_LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    """The lines of a source's file. For a later part of a long text, give the part before."""

    def __init__(self, source: Source, before: Optional["Lines"]) -> None:
        self._source = source
        self._text = source.text if source.blocks is None else source.file_text
        self._first = before._at(len(before._text)) if before and source.offset else (1, 1)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self._text))]

    def _at(self, offset: int) -> tuple[int, int]:
        index, (line, column) = bisect_right(self._starts, offset) - 1, self._first
        return line + index, offset - self._starts[index] + (1 if index else column)

    def line_and_column(self, start: int, end: int) -> tuple[Optional[int], Optional[int]]:
        blocks = self._source.blocks
        if blocks is None:
            return self._at(start)
        index = bisect_right(blocks, start, key=lambda block: block.start) - 1
        line = blocks[index].line
        if line is None or line > len(self._starts):
            return line, line and 1
        # Markup has moved the words, so they are sought in the block's own lines of the file.
        later = (blocks[n].line or 0 for n in range(index + 1, min(index + 20, len(blocks))))
        after = min(next((own for own in later if own > line), line + 100), len(self._starts) + 1)
        limit = self._starts[after - 1] if after <= len(self._starts) else len(self._text)
        words = re.findall(r"[^\W_]+", self._source.text[start:end])
        sought = re.compile(r"(?<![^\W_])" + r"[\W_]{1,80}".join(words))
        earlier = len(sought.findall(self._source.text, blocks[index].start, start))
        found = list(sought.finditer(self._text, self._starts[line - 1], limit))
        return self._at(found[min(earlier, len(found) - 1)].start()) if found else (line, 1)


@dataclass(frozen=True, eq=False)
class Paragraph:
    """A passage, numbered through all the sources."""

    number: int
    passage: Passage
    markup: Markup
    source: Source
    lines: Lines

    @property
    def text(self) -> str:
        return self.passage.text


class Place(NamedTuple):
    """A half-open range of a paragraph's text."""

    paragraph: Paragraph
    start: int
    end: int

    @property
    def text(self) -> str:
        return " ".join(self.paragraph.text[self.start : self.end].split())

    @property
    def block(self) -> Block:
        return self.paragraph.passage.block_at(self.start)

    @property
    def order(self) -> tuple[int, int]:
        return self.paragraph.number, self.start

    def before(self, length: int = 60) -> str:
        return self.paragraph.text[max(self.start - length, 0) : self.start]

    def after(self, length: int = 60) -> str:
        return self.paragraph.text[self.end : self.end + length]

    def described(self, seen_from: Optional["Place"] = None) -> str:
        """As in " in clause 1.9", for a message. It is empty if there is nothing to say."""
        own = self.finding("", "")
        words = f" in clause {own.clause}" if own.clause else ""
        if seen_from:
            words += f" on line {own.line}" if own.line else f" on page {own.page}" * bool(own.page)
            words += f" of {own.source}" * (own.source != seen_from.paragraph.source.name)
        return words

    def finding(self, rule: str, message: str, term: Optional[str] = None) -> Finding:
        source = self.paragraph.source
        start, end = self.paragraph.passage.in_source(self.start, self.end)
        line, column = self.paragraph.lines.line_and_column(start, end)
        return Finding(
            rule=rule,
            term=term or self.text,
            source=source.name,
            span=(source.offset + start, source.offset + end),
            message=message,
            line=line,
            column=column,
            page=source.page_at(start),
            clause=self.block.clause,
        )


def read_paragraphs(
    sources: Iterable[Source], on_error: Callable[[InputError], None]
) -> Iterator[Paragraph]:
    number, lines = 0, None
    for source in sources:
        lines = Lines(source, lines)
        for stretch in split_stretches(source, on_error):
            for passage, markup in zip(stretch.passages, stretch.markup, strict=True):
                yield Paragraph(number, passage, markup, source, lines)
                number += 1
