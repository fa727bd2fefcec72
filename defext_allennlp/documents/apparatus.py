"""
Reference lists, indexes and tables of contents, which name terms and define none.

A title is not enough to go by: a programming manual's "References" and an insurance policy's
"Contents" are prose. So a block under such a title must also look like a line of such a list.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Optional

from defext_allennlp.documents.blocks import HEADING, Block
from defext_allennlp.documents.paragraphs import ends_sentence

# So many blocks of another look, one after another, end a list.
_PATIENCE = 3
_HEAD = 300

_TITLE = re.compile(
    r"(?:(?:[\dA-Z]{1,3}[.)]?){1,3} )?(?:"
    r"(?P<references>(?:(?:normative|informative|selected) )?(?:references|bibliography)"
    r"(?: cited| and notes)?|(?:works|literature) cited|(?:further|suggested) readings?|sources)"
    r"|(?P<index>(?:(?:subject|general|author|alphabetical) )?index(?: of [\w ]{1,30})?)"
    r"|(?P<contents>(?:table of )?contents|list of (?:figures|tables)"
    r"|arrangement of (?:sections|clauses))):?",
    re.IGNORECASE,
)
_PAGE = r"(?:\d{1,4}[a-z]{0,2}|[ivxl]{1,6})"
_LEADER = re.compile(rf"(?:\. ?){{5}}\s*{_PAGE}$")
_ENDS_IN_PAGE = re.compile(rf"[\s,–-]{_PAGE}$|,\s\d{{1,4}}\.$")
_POINTER = re.compile(r"[.,;(] ?[Ss]ee\b")
_SURNAME = r"[A-Z][\w'’-]{1,30}"
_AUTHOR = rf"{_SURNAME},? (?:[A-Z]\.|[A-Z]{{1,3}}[,.]|et al)"
_AUTHOR_AND_YEAR = re.compile(rf"{_SURNAME}, [A-Z]\.[^()]{{0,200}}\(\d{{4}}[a-z]?\)\. ")
_OPENS_CITATION = re.compile(
    rf"(?:• |\d+\. )?(?:\[[^\]]{{1,40}}\]|{_AUTHOR}|(?:[A-Z]\. ?){{1,3}}{_SURNAME}"
    rf"|{_SURNAME}, {_SURNAME}(?: [A-Z])?\.)"
)
_DATE_OR_LINK = re.compile(r"\b(?:1[5-9]|20)\d\d\b|https?://|\bdoi:")
_VERB = re.compile(r"\b(?:is|are|was|were|means?|includes?|shall|has|have|can|will|refers?)\b")


def without_apparatus(blocks: Iterable[Block]) -> Iterator[Block]:
    is_listed: Optional[Callable[[str], bool]] = None
    level = misses = 0
    for block in blocks:
        text = block.text
        if title := _TITLE.fullmatch(text):
            is_listed, level, misses = _LOOKS[str(title.lastgroup)], block.level, 0
        elif block.kind == HEADING and block.level:
            is_listed = is_listed if block.level > level > 0 else None
        elif _LEADER.search(text[-40:]) or _AUTHOR_AND_YEAR.match(text):
            continue
        elif is_listed and is_listed(text):
            misses = 0
            continue
        elif is_listed:
            misses += 1
            # The text itself begins right after its contents.
            if misses == _PATIENCE or is_listed is _is_in_contents:
                is_listed = None
        yield block


def _is_citation(text: str) -> bool:
    head = text[:_HEAD]
    return bool(
        _OPENS_CITATION.match(head) or (_DATE_OR_LINK.search(text) and not _VERB.search(head))
    )


def _is_in_index(text: str) -> bool:
    is_pointer = _POINTER.search(text[:_HEAD]) and not _VERB.search(text[:_HEAD])
    return bool(_ENDS_IN_PAGE.search(text[-12:]) or is_pointer)


def _is_in_contents(text: str) -> bool:
    if _ENDS_IN_PAGE.search(text[-12:]):
        return True
    is_prose = ends_sentence(text) or text.endswith((":", ";")) or _VERB.search(text[:_HEAD])
    return not is_prose and bool(re.match(r"• |\d|(?i:chapter|part|section|appendix) ", text))


_LOOKS = {"references": _is_citation, "index": _is_in_index, "contents": _is_in_contents}
