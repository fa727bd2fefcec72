"""A text is read a stretch at a time, which bounds both the memory and a term's surroundings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from defext_allennlp.documents.paragraphs import guess_headings
from defext_allennlp.documents.passages import Passage, split_passages
from defext_allennlp.documents.source import Source

# A long chapter, like those that the ranker learned from.
_STRETCH_CHARACTERS = 120_000


class Stretch(NamedTuple):
    # Without its text, so that a stretch is cheap to send to another process.
    source: Source
    passages: list[Passage]

    @property
    def end(self) -> int:
        return self.passages[-1].anchors[-1][1]


def split_stretches(source: Source) -> Iterator[Stretch]:
    """Of even size, since a short last one would be weighed as a short text is."""
    text = source.text
    headings = guess_headings(text) if source.headings is None else source.headings
    source = replace(source, text="", headings=headings)
    size = len(text) / max(round(len(text) / _STRETCH_CHARACTERS), 1)
    passages: list[Passage] = []
    limit = size
    for passage in split_passages(text):
        start = passage.anchors[0][1]
        if passages and start >= limit:
            yield Stretch(source, passages)
            passages, limit = [], (start // size + 1) * size
        passages.append(passage)
    if passages:
        yield Stretch(source, passages)
