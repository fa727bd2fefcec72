"""A text is read a stretch at a time, which bounds both the memory and a term's surroundings."""

from collections.abc import Iterator

from defext_allennlp.sources.passages import Passage, split_passages

# A long chapter, like those that the ranker learned from.
_STRETCH_CHARACTERS = 120_000


def split_stretches(text: str) -> Iterator[list[Passage]]:
    """Of even size, since a short last one would be weighed as a short text is."""
    size = len(text) / max(round(len(text) / _STRETCH_CHARACTERS), 1)
    stretch: list[Passage] = []
    limit = size
    for passage in split_passages(text):
        start = passage.anchors[0][1]
        if stretch and start >= limit:
            yield stretch
            stretch, limit = [], (start // size + 1) * size
        stretch.append(passage)
    if stretch:
        yield stretch
