"""The ways in which a page sets a name beside a description. Not every pair is a definition."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Optional

from defext_allennlp.documents.blocks import (
    BOLD,
    CELL,
    CODE,
    DEFINED,
    HEADER_ROW,
    HEADING,
    ITALIC,
    ITEM,
    PARAGRAPH,
    ROW,
    TERM,
    Block,
)
from defext_allennlp.documents.grouping import OTHER_NAMES, is_subtitle
from defext_allennlp.documents.lists import after_marker
from defext_allennlp.documents.paragraphs import Range, is_lone_title
from defext_allennlp.documents.passages import Passage
from defext_allennlp.glossary.proposers.markup_wording import could_be_headword

# Forms, beside `TERM`, `ROW` and `HEADING`: a short line over a paragraph, and "Name: text".
LONE_LINE, RUN_IN = "lone line", "run-in"

_SEPARATOR = r"(?:[\"”’]?(?: \([^()]{1,60}\))?)(?::\s+| (?:[-–—]{1,2}|=) | ?— ?)"
# A colon or an equals sign within maths separates nothing.
_PLAIN_RUN_IN = re.compile(rf"[^\s:;,$](?:[^:;.,$]|\.(?=\w)){{0,70}}?(?<! )(?={_SEPARATOR}\S)")
_AFTER_NAME = re.compile(rf"{_SEPARATOR}|\.\s+")
# Bold type sets a name off by itself, as in LaTeX's description lists.
_AFTER_BOLD_NAME = re.compile(rf"{_AFTER_NAME.pattern}| (?=[A-Z][a-z]*\s)")
_LISTED_NAME = re.compile(r"(?:(?:or|an?|the) )*(\S.*?)(?:[,;] | or |$)")
_SECTION_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,3})+\.? ")
_TERM_COLUMN = re.compile(
    r"(?:(?:defined|key|technical) )?(?:term|word|expression|phrase|concept|abbreviation|acronym)s?"
    r"(?: ?(?:/|or) ?\w+)?:?",
    re.IGNORECASE,
)
_MEANING_COLUMN = re.compile(
    r"(?:\w+ )?(?:meanings?|definitions?|means)|stands for|what it (?:means|is)", re.IGNORECASE
)
_DESCRIPTION_COLUMN = re.compile(r"(?:\w+ )?(?:descriptions?|explanations?)|in full", re.IGNORECASE)


class Placed(NamedTuple):
    """A block, with its passage's number. The block's offsets index that passage."""

    passage: int
    block: Block


class Pair(NamedTuple):
    form: str
    # The numbers of the blocks in which the first name and the description begin.
    head: int
    body: int
    names: list[Range]
    description: Range
    # The markup itself says that these are terms, as a <dfn> or a column's title does.
    is_declared: bool = False


class _Columns(NamedTuple):
    term: int
    meaning: int
    are_declared: bool = False


def place_blocks(passages: Sequence[Passage]) -> list[Placed]:
    return [Placed(n, block) for n, passage in enumerate(passages) for block in passage.blocks]


def find_pairs(blocks: Sequence[Placed]) -> Iterator[Pair]:
    columns: Optional[_Columns] = None
    for number, (_, block) in enumerate(blocks):
        pair = None
        if block.kind in (ROW, HEADER_ROW):
            is_first = not number or blocks[number - 1].block.kind not in (ROW, HEADER_ROW)
            titled = _titled_columns(block) if is_first or block.kind == HEADER_ROW else None
            if (
                block.kind == HEADER_ROW
                and (is_first or titled)
                or (titled and titled.are_declared)
            ):
                columns = titled
                continue
            if is_first:
                columns = _Columns(0, 1) if len(block.marked(CELL)) == 2 else None
            pair = columns and _in_row(block, number, columns)
        elif block.kind == TERM:
            pair = _under_terms(blocks, number)
        elif block.kind == HEADING and block.level:
            pair = _under_title(blocks, number, HEADING)
        elif block.kind in (PARAGRAPH, ITEM, HEADING):
            pair = _run_in(block, number) or _under_title(blocks, number, LONE_LINE)
        if pair:
            yield pair


def _titled_columns(row: Block) -> Optional[_Columns]:
    titles = [row.text[start:end] for _, start, end in row.marked(CELL)]

    def column(pattern: re.Pattern[str]) -> Optional[int]:
        return next((n for n, title in enumerate(titles) if pattern.fullmatch(title)), None)

    term, meaning = column(_TERM_COLUMN), column(_MEANING_COLUMN)
    if meaning:
        return _Columns(meaning - 1 if term is None else term, meaning, True)
    if (description := column(_DESCRIPTION_COLUMN)) and (term is not None or len(titles) == 2):
        return _Columns(term or 0, description, term is not None)
    return _Columns(0, 1) if titles == ["", ""] else None


def _in_row(row: Block, number: int, columns: _Columns) -> Optional[Pair]:
    cells = row.marked(CELL)
    if max(columns.term, columns.meaning) >= len(cells):
        return None
    term, meaning = cells[columns.term], cells[columns.meaning]
    if not (name := _name(row, term.start, term.end)):
        return None
    description = row.start + meaning.start, row.start + meaning.end
    return Pair(ROW, number, number, [name], description, columns.are_declared)


def _under_terms(blocks: Sequence[Placed], head: int) -> Optional[Pair]:
    passage, first = blocks[head]
    if head and blocks[head - 1].passage == passage and blocks[head - 1].block.kind == TERM:
        return None
    names: list[Range] = []
    for number in range(head, len(blocks)):
        block = blocks[number].block
        if blocks[number].passage != passage:
            break
        if block.depth > first.depth:
            description, is_declared = (block.start, block.end), bool(first.marked(DEFINED))
            return Pair(TERM, head, number, names, description, is_declared) if names else None
        names += filter(None, [_name(block, 0, len(block.text))])
    return None


def _under_title(blocks: Sequence[Placed], head: int, form: str) -> Optional[Pair]:
    passage, title = blocks[head]
    if head + 1 == len(blocks) or blocks[head + 1].passage != passage:
        return None
    number = head + 1
    is_last = number + 1 == len(blocks) or blocks[number + 1].passage != passage
    number += not is_last and is_subtitle(title, blocks[number].block)
    body = blocks[number].block
    if form == LONE_LINE and (
        body.kind != PARAGRAPH or not is_lone_title(title.text[after_marker(title.text) :])
    ):
        return None
    name = _name(title, 0, len(title.text))
    is_declared = any(
        2 * (end - start) > len(title.text) for _, start, end in title.marked(DEFINED)
    )
    others = _other_names(blocks[head + 1].block) if number > head + 1 else []
    return name and Pair(form, head, number, [name, *others], (body.start, body.end), is_declared)


def _other_names(block: Block) -> list[Range]:
    """Those of "Also known as a cwm or a cirque"."""
    if not (line := OTHER_NAMES.match(block.text)):
        return []
    listed = _LISTED_NAME.finditer(block.text, *line.span("names"))
    return list(filter(None, (_name(block, *match.span(1)) for match in listed)))


def _run_in(block: Block, number: int) -> Optional[Pair]:
    text, start = block.text, after_marker(block.text)
    marks = block.marked(DEFINED, BOLD, ITALIC, CODE)
    mark = next((own for own in marks[:4] if own.start <= start + 1 < own.end), None)
    # The colon may be within the bold type, or after it.
    end = len(text[: mark.end].rstrip(":.–—=- ")) if mark else 0
    is_bold = mark and mark.label == BOLD
    separator = _AFTER_BOLD_NAME if is_bold else _AFTER_NAME
    if not (mark and separator.match(text, end)):
        if not (plain := _PLAIN_RUN_IN.match(text, start)):
            return None
        end = plain.end()
    after = separator.match(text, end)
    if not after or after.end() == len(text):
        return None
    name = _name(block, start, end + len(after[0].rstrip(":.–—=- ")))
    is_declared = bool(mark and mark.label == DEFINED)
    description = block.start + after.end(), block.end
    return name and Pair(RUN_IN, number, number, [name], description, is_declared)


def _name(block: Block, start: int, end: int) -> Optional[Range]:
    """Without its number, quotation marks or colon."""
    start += after_marker(block.text[start:end])
    if number := _SECTION_NUMBER.match(block.text, start, end):
        start = number.end()
    name = block.text[start:end].rstrip(": ")
    if len(name) > 2 and name[0] in "\"“‘'" and name[-1] in "\"”’'":
        start, name = start + 1, name[1:-1]
    start += block.start
    return (start, start + len(name)) if could_be_headword(name) else None
