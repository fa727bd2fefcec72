"""One self-contained HTML page: the glossary beside the text that it came from."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from importlib.resources import files
from itertools import count, pairwise
from typing import Optional, TextIO

from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.writers.text import place_of

# The slider reaches down to here.
LOWEST_SCORE = 0.05


def write_page(
    entries: Sequence[Entry], sources: Sequence[Source], threshold: float, file: TextIO
) -> None:
    senses = [sense for entry in entries for sense in entry.senses]
    numbers = count()
    data = {
        "threshold": threshold,
        "lowest": min(threshold, LOWEST_SCORE),
        "senses": [
            {"text": s.definition, "score": s.score, "place": place_of(s), "by": s.found_by}
            for s in senses
        ],
        "entries": [
            {
                "term": entry.term,
                "aliases": entry.aliases,
                "senses": [next(numbers) for _ in entry.senses],
            }
            for entry in entries
        ],
        "sources": [
            {"name": source.name, "runs": _runs(source, own)}
            for source, own in zip(sources, _senses_in(sources, senses), strict=True)
        ],
    }
    # With no "<" in it, nothing in the data can end its script element.
    payload = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    before, after = files(__package__).joinpath("page.html").read_text("utf-8").split("{{data}}")
    file.write(before + payload + after)


def _senses_in(sources: Sequence[Source], senses: Sequence[Entry]) -> list[dict[int, Entry]]:
    """Each source's senses, by their numbers. The parts of a long text share its name."""
    parts: dict[Optional[str], list[int]] = {}
    for index, source in enumerate(sources):
        parts.setdefault(source.name, []).append(index)
    found: list[dict[int, Entry]] = [{} for _ in sources]
    for number, sense in enumerate(senses):
        own = parts.get(sense.source, ())
        if begun := bisect_right(own, sense.term_span[0], key=lambda i: sources[i].offset):
            found[own[begun - 1]][number] = sense
    return found


def _runs(source: Source, senses: dict[int, Entry]) -> list[list[object]]:
    """The text in pieces, each with the senses whose term and whose definition it is part of."""
    edges: dict[int, list[tuple[int, int]]] = {0: [], len(source.text): []}
    for number, sense in senses.items():
        for role, span in enumerate((sense.term_span, sense.definition_span)):
            for edge in span:
                edges.setdefault(edge - source.offset, []).append((role, number))
    runs: list[list[object]] = []
    roles: tuple[set[int], set[int]] = set(), set()
    for start, end in pairwise(sorted(edges)):
        for role, number in edges[start]:
            roles[role].symmetric_difference_update({number})
        runs.append([source.text[start:end], *map(sorted, roles)])
    return runs
