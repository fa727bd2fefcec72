"""Which blocks are read together: a paragraph, the title directly above it, and its list."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from defext_allennlp.documents.blocks import (
    BOLD,
    DEFINED,
    DEFINITION,
    HEADER_ROW,
    HEADING,
    ITEM,
    PARAGRAPH,
    ROW,
    TERM,
    Block,
    Mark,
)
from defext_allennlp.documents.lists import MARKER, follows, marker_at
from defext_allennlp.documents.paragraphs import (
    announces_list,
    best_cut,
    ends_sentence,
    is_interrupted,
    is_lone_title,
    leads_on,
)

# Past this many characters, a paragraph or list goes on in a passage of its own.
LONGEST_PASSAGE = 20_000

_LONGEST_TITLE = 130
# An item is looked for among so many of the markers above it.
_MARKERS_REMEMBERED = 50
# "(2) The term does not include—", "(B) Exclusions.—Such term also includes"
_NARROWS = re.compile(
    rf"(?:{MARKER}\s+)?(?:[A-Z][\w ]{{1,40}}\.\s?[—–]?\s?)?(?:(?:However|But),? )?"
    r"(?:[^.;:,]{1,80}?\s(?:(?:does|do|shall) not (?:include|mean)|excludes)"
    r"|(?:(?:The|Such|This|That) (?:term|expression|definition)|It) (?:also )?includes)\b"
)
_NAME = r"(?!(?:it|this|they) )[^\s,;.()]++(?: (?!or )[^\s,;.()]++){0,3}+"
# A line that gives a heading's other names, and says no more.
OTHER_NAMES = re.compile(
    r"\(?(?:also (?:known as|called)|a\.?k\.?a\b\.?|(?:synonyms?|alias(?:es)?|abbreviation):):? "
    rf"(?P<names>{_NAME}(?:(?:,? or|[,;]) {_NAME})*)[.)]*$",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:Note|Warning|Caution|Important):|Deprecated\b")
_DEFINES = re.compile(r"\b(?:means?|includes?)\b")


def group_blocks(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """A group depends only on its own blocks and the two on either side."""
    parts = [part for block in blocks for part in _cut(block)]
    titles = _titles(parts)
    group: list[Block] = []
    markers: list[str] = []
    for index, block in enumerate(parts):
        marker = marker_at(block.text)
        if group:
            above = group[-1]
            if block.kind in (ROW, HEADER_ROW) or above.kind in (ROW, HEADER_ROW):
                is_joined = False
            elif titles[index]:
                is_joined = block.kind == above.kind == TERM and block.depth == above.depth
                is_joined |= is_subtitle(above, block)
            elif titles[index - 1]:
                is_joined = above.kind != TERM or block.depth > above.depth
            else:
                is_joined = _goes_on(group, block, markers[-_MARKERS_REMEMBERED:])
            if not is_joined or block.end - group[0].start > LONGEST_PASSAGE:
                yield group
                group, markers = [], []
        if marker and group and not titles[index - 1]:
            markers.append(marker)
        group.append(block)
    if group:
        yield group


def is_one_paragraph(above: Block, below: Block) -> bool:
    """Whether a page's end, a note or an equation has only cut a sentence in two."""
    return (
        above.kind in (PARAGRAPH, ITEM)
        and below.kind == PARAGRAPH
        and below.depth >= above.depth
        and is_interrupted(above.text, below.text)
        and (below.text.startswith(("means", "shall ")) or not is_lone_title(above.text))
    )


def is_subtitle(above: Block, block: Block) -> bool:
    """A line under a heading that may be all of its text, or a preface such as "noun"."""
    if not above.level or block.kind != PARAGRAPH or len(block.text) > _LONGEST_TITLE:
        return False
    if OTHER_NAMES.match(block.text) or _REMARK.match(block.text):
        return True
    return is_lone_title(block.text) and not any(
        mark.end - mark.start == len(block.text) for mark in block.marked(BOLD, DEFINED)
    )


def _goes_on(group: Sequence[Block], block: Block, markers: Sequence[str]) -> bool:
    above, marker = group[-1], marker_at(block.text)
    if marker and (not ends_sentence(above.text) or any(follows(marker, m) for m in markers)):
        return True
    if marker and announces_list(above.text):
        return True
    if _NARROWS.match(block.text) and any(_DEFINES.search(own.text) for own in group):
        return True
    return leads_on(above.text) or is_one_paragraph(above, block)


def _titles(blocks: Sequence[Block]) -> list[bool]:
    lone = [b.kind in (PARAGRAPH, HEADING) and is_lone_title(b.text) for b in blocks]
    lone += [False, False]
    titles = []
    for index, block in enumerate(blocks):
        if index and not lone[index] and is_subtitle(blocks[index - 1], block):
            titles.append(True)
        elif lone[index] and index and block.kind == PARAGRAPH:
            above = blocks[index - 1]
            # After a colon it is a list's item, unless titles and paragraphs take turns.
            is_listed = leads_on(above.text) and (lone[index + 1] or not lone[index + 2])
            is_held = above.kind in (TERM, DEFINITION) and block.depth > above.depth
            titles.append(not (is_listed or is_held or is_one_paragraph(above, block)))
        else:
            is_title = lone[index] or block.kind in (HEADING, DEFINITION)
            titles.append(block.kind == TERM or (is_title and len(block.text) <= _LONGEST_TITLE))
    return titles


def _cut(block: Block) -> Iterator[Block]:
    text, start = block.text, 0
    if len(text) <= LONGEST_PASSAGE:
        yield block
        return
    while start < len(text):
        is_last = len(text) - start <= LONGEST_PASSAGE
        cut = len(text) if is_last else best_cut(text, start, LONGEST_PASSAGE)
        if part := text[start:cut].rstrip():
            first, last = (bisect_left(block.marks, n, key=lambda m: m.start) for n in (start, cut))
            marks = tuple(
                Mark(mark.label, mark.start - start, min(mark.end - start, len(part)))
                for mark in block.marks[first:last]
            )
            kind = PARAGRAPH if start else block.kind
            yield replace(block, kind=kind, text=part, start=block.start + start, marks=marks)
        start = cut
