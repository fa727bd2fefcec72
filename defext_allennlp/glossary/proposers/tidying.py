"""Faults that show in a proposal's form, whatever its words mean."""

import re
from collections.abc import Sequence
from dataclasses import replace

from defext_allennlp.core.document import Document, Span
from defext_allennlp.glossary.proposers.bounds import trimmed
from defext_allennlp.glossary.proposers.proposal import MODEL, TERM_KIND, Proposal

# Any bracket closes any other, as in the interval [0, 1).
_BRACKET = re.compile(r"(?P<opens>[(\[{])|[)\]}]")
_IN_BRACKETS = re.compile(r"\([^()]*$")
_QUOTE = re.compile(r"(?P<opens>“|(?<![^\s(\[—])\"(?=\S))|”|(?<![\s\d])\"")
# Not "$5 or $10".
_MATHS = re.compile(r"\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<!\s)\$(?!\d)")
# The tokenizer takes it for an initial.
_LETTER_AND_STOP = re.compile(r"(?<![A-Z]\.) [A-Z]\.$")


def tidied(passage: Document, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Without the model's definitions of other terms, and with no bracket or formula cut in two."""
    owned: dict[tuple[int, int], float] = {}
    for proposal in proposals:
        if proposal.kind == TERM_KIND and _is_one_sentence(passage, proposal):
            place = proposal.definition.place
            owned[place] = max(proposal.score, owned.get(place, 0))

    def is_borrowed(proposal: Proposal) -> bool:
        is_owned = owned.get(proposal.definition.place, 0) > proposal.score
        return is_owned and not _is_one_sentence(passage, proposal)

    return [
        replace(own, definition=_whole(passage, own))
        for own in proposals
        if own.found_by != MODEL or not (is_borrowed(own) or own.term.overlaps(own.definition))
    ]


def _is_one_sentence(passage: Document, proposal: Proposal) -> bool:
    return passage.sentence_index(proposal.term) == passage.sentence_index(proposal.definition)


def _whole(passage: Document, proposal: Proposal) -> Span:
    text, span = passage.text, proposal.definition
    start, end = span.place
    first = passage.sentences[passage.sentence_index(span)].start
    limit = passage.sentences[passage.sentence_index(replace(span, start=end - 1))].end
    if end == limit and _LETTER_AND_STOP.search(text, max(start, end - 5), end):
        end -= 1
    if end <= proposal.term.start:
        limit = min(limit, proposal.term.start)
    for maths in _MATHS.finditer(text, first, limit):
        formula = Span("", *maths.span())
        if formula.overlaps(span) and not formula.overlaps(proposal.term):
            start, end = min(start, formula.start), max(end, formula.end)
    for marks in (_BRACKET, _QUOTE):
        start, end = _paired(marks, text, start, end, limit)
    if end < span.end and (shorter := trimmed(text, start, end)):
        start, end = shorter.place
    return replace(span, start=start, end=end)


def _paired(marks: re.Pattern[str], text: str, start: int, end: int, limit: int) -> tuple[int, int]:
    """A mark with no partner in reach, as in "a) the rib", is left alone unless it comes last."""
    opened: list[int] = []
    for mark in marks.finditer(text, start, end):
        if mark["opens"]:
            opened.append(mark.start())
        elif opened:
            opened.pop()
        elif mark.end() == end and mark.start() > start:
            end = mark.start()
        elif marks is _BRACKET and " " in text[start : mark.start()]:
            if _IN_BRACKETS.search(text, max(start - 200, 0), start):
                return start, mark.start()
        elif start and (before := marks.match(text, start - 1)) and before["opens"]:
            start -= 1
    depth = len(opened)
    for mark in marks.finditer(text, end, limit) if opened else ():
        depth += 1 if mark["opens"] else -1
        if not depth:
            return start, mark.end()
    return start, end
