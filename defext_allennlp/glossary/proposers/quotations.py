"""Terms in quotation marks."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from defext_allennlp.core.document import Span
from defext_allennlp.core.labels import TERM

_MOST_WORDS = 14
# What somebody said, as in “This knife is too dull” means …, is no term.
_SAYING = re.compile(
    r"(?:This|That|It|He|She|I|We|They|There) (?:\S+ ){0,3}(?:is|are|was|were|am) "
)

# In ‘workers’ representative’, the first ’ closes nothing.
_POSSESSIVE = (
    r"(?<=s)['’] (?=(?!(?:means?|shall|is|are|has|have|includes?|refers?|or|and)\b)"
    r"(?:[\w-]+ ){0,4}[\w-]+['’](?!\w))"
)
_QUOTED = re.compile(
    r"(?<![\w\"])(?:"
    r"(?:[\"“„«]|``|‘‘|'')(?P<double>[^\"“”„«»\n]{1,120}?)(?:[\"”“»]|''|’’)"
    rf"|[‘'`](?P<single>(?:[^‘'’\n]|['’](?=\w)(?<=\w.)|{_POSSESSIVE}){{1,120}})['’]"
    r")(?!\w)"
)
# The same, for use within other patterns.
QUOTATION = re.sub(r"\?P<\w+>", "?:", _QUOTED.pattern)


class Quotation(NamedTuple):
    """`start` and `end` take in the marks."""

    start: int
    end: int
    term: Span


def find_quotations(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Quotation]:
    for match in _QUOTED.finditer(text, start, end):
        group = "double" if match["double"] else "single"
        inside = match[group]
        term = inside.strip(" ,:;")
        term = term if term.count(".") > 1 else term.removesuffix(".")
        if (
            any(map(str.isalnum, term))
            and len(term.split()) <= _MOST_WORDS
            and not _SAYING.match(term)
        ):
            first = match.start(group) + inside.index(term)
            yield Quotation(*match.span(), Span(TERM, first, first + len(term)))
