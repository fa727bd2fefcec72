"""Tables, row by row."""

import re

from defext_allennlp.documents.readers.latex.tokens import SPACE, Token, Tokens, split
from defext_allennlp.documents.readers.latex.typesetter import Typesetter

_WITH_WIDTH = ("tabular*", "tabularx", "tabulary", "xltabular")
NAMES = ("tabular", "longtable", "supertabular", "tblr", "longtblr", *_WITH_WIDTH)

_PARTIAL_RULE = re.compile(r"\s*(?:\(\w*\))?")


def set_table(page: Typesetter, name: str) -> None:
    if name in _WITH_WIDTH:
        page.stream.argument()
    page.stream.optional()
    page.stream.argument()
    rows = split(_without_repeated_head(page.expander.body(name)), "\\\\", r"\tabularnewline")
    page.end_paragraph()
    head = next((index for index, row in enumerate(rows) if len(split(row, "&")) > 1), 0)
    for index, row in enumerate(rows):
        with page.builder.row(is_header=index == head and _is_ruled_off(rows[head + 1 : head + 3])):
            # What follows a line's end may be its option, as in \\[2pt].
            for cell in split([Token("\\\\", ""), *row] if index else row, "&"):
                with page.builder.cell():
                    page.set(cell)
    page.end_paragraph()


def skip_partial_rule(page: Typesetter) -> None:
    page.stream.take(_PARTIAL_RULE)
    page.stream.argument()


def _without_repeated_head(tokens: Tokens) -> Tokens:
    """Also without the foot that a long table has on each page but its last."""
    kept: Tokens = []
    start = None
    for token in tokens:
        if start is not None and token.key in (r"\endhead", r"\endfoot"):
            del kept[start:]
        kept.append(token)
        if token.key in (r"\endfirsthead", r"\endhead"):
            start = len(kept)
    return kept


def _is_ruled_off(rows_below: list[Tokens]) -> bool:
    """A rule under the first row marks a header, unless every row has one."""
    first, second, *_ = [*(_opening(row) for row in rows_below), "", ""]
    return first in (r"\midrule", r"\endhead") or first == r"\hline" != second


def _opening(row: Tokens) -> str:
    return next((token.key for token in row if token.key != SPACE), "")
