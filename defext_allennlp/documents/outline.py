"""The blocks of any source, plain text included, each with its clause number."""

from collections.abc import Iterator
from itertools import chain, pairwise

from defext_allennlp.documents.blocks import HEADING, ITEM, PARAGRAPH, Block
from defext_allennlp.documents.clauses import with_clauses
from defext_allennlp.documents.lists import follows, marker_at
from defext_allennlp.documents.paragraphs import find_paragraphs, is_heading, leads_on
from defext_allennlp.documents.running_lines import between_running_lines
from defext_allennlp.documents.source import Source


def blocks_of(source: Source) -> list[Block]:
    return list(with_clauses(_guessed(source.text) if source.blocks is None else source.blocks))


def _guessed(text: str) -> Iterator[Block]:
    above, line, counted = "", 1, 0
    paragraphs = (
        (first + start, first + end)
        for first, last in between_running_lines(text)
        for start, end in find_paragraphs(text[first:last])
    )
    for (start, end), after in pairwise(chain(paragraphs, [(0, 0)])):
        own, below = text[start:end], text[after[0] : min(after[0] + 20, after[1])]
        is_listed = leads_on(above) or _are_neighbours(above, own) or _are_neighbours(own, below)
        if below and not is_listed and is_heading(own):
            kind = HEADING
        else:
            kind = ITEM if marker_at(own) else PARAGRAPH
        line += text.count("\n", counted, start)
        yield Block(kind, own, start, line=line)
        above, counted = own, start


def _are_neighbours(above: str, below: str) -> bool:
    first, second = marker_at(above), marker_at(below)
    return bool(first and second and follows(second, first))
