"""Annotation tools count a text's characters in different ways."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.tokenization import tokenize

Place = tuple[int, int]

_COUNTED_VARIOUSLY = re.compile("[\r\ufeff\U00010000-\U0010ffff]")


class Selection(NamedTuple):
    """One or more stretches of a text as a tool gives them, and its copy of their words, if any."""

    places: Sequence[Place]
    quote: Optional[str] = None


def locate(text: str, selections: Sequence[Selection]) -> list[list[Place]]:
    """
    The selections' places in Python's characters. A browser counts an emoji as two, and a tool may
    not count a carriage return or a byte-order mark. The count is used that fits the quotes, or
    without them the ends of words. A tie goes to the browser's.
    """
    readings = [
        [
            [(index.get(start, -1), index.get(end, -1)) for start, end in own]
            for own, _ in selections
        ]
        for index in _countings(text)
    ]
    edges = {edge for token in tokenize(text) for edge in token[1:]} if readings[1:] else set()

    def misfits(reading: list[list[Place]]) -> list[Selection]:
        rows = zip(selections, reading, strict=True)
        return [own for own, places in rows if not _fits(text, places, own.quote)]

    def cost(reading: list[list[Place]]) -> tuple[int, int]:
        ends = (end for places in reading for place in places for end in place)
        return len(misfits(reading)), sum(end not in edges for end in ends)

    best = min(readings, key=cost)
    for places, quote in misfits(best):
        start, end = places[0][0], places[-1][1]
        name = f"the span from {start} to {end}"
        if quote is None or not 0 <= start < end <= len(text):
            raise InputError(f"{name} is not a part of the text's {len(text)} characters")
        raise InputError(f"{name} covers {text[start:end]!r}, but is said to be {quote!r}")
    return best


def _countings(text: str) -> Iterator[dict[int, int]]:
    """For each way to count, the character at each offset."""
    ways = product((2, 1), ("", "\r", "\ufeff", "\r\ufeff"))
    for emoji, uncounted in ways if _COUNTED_VARIOUSLY.search(text) else [(1, "")]:
        widths = (0 if c in uncounted else emoji if c > "\uffff" else 1 for c in text)
        offsets = list(accumulate(widths, initial=0))
        yield {offsets[index]: index for index in reversed(range(len(offsets)))}


def _fits(text: str, places: list[Place], quote: Optional[str]) -> bool:
    if not all(0 <= start < end for start, end in places):
        return False
    return quote is None or _letters(quote) == _letters("".join(text[s:e] for s, e in places))


def _letters(text: str) -> str:
    """Tools change the white space in a quote, and may write a line end as a backslash and n."""
    return re.sub(r"\\n|[\s\ufeff]", "", text)
