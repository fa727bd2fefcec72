"""How far a definition holds: "In this section" opens a scope of its own."""

import re
from collections.abc import Hashable, Iterator, Sequence
from heapq import merge
from typing import Optional

from defext_allennlp.documents.blocks import HEADING, Block
from defext_allennlp.documents.paragraphs import leads_on
from defext_allennlp.glossary.checks.definitions import LABEL, Definition
from defext_allennlp.glossary.checks.paragraphs import Paragraph, Place

_ATTACHMENTS = "schedule|exhibit|annex|appendix|attachment|addendum"
_DIVISIONS = rf"(?:sub)?(?:part|title|chapter|division)|{_ATTACHMENTS}"
_SECTIONS = "section|clause|article|rule|regulation"
_OPENS = re.compile(
    r"\b(?:(?:In|Under|Throughout|Within|(?i:purposes? of|(?:used|appl(?:y|ies)|only) in))"
    rf" (?:this (?i:(?P<division>{_DIVISIONS})|(?P<section>{_SECTIONS})|(?P<whole>act|agreement"
    r"|contract|deed|lease|licen[cs]e|policy|document)|[a-z-]+)\b"
    rf"|(?i:(?:sub-?)?(?:{_SECTIONS}|paragraph)s?|{_DIVISIONS}) [(\dIVX])"
    r"|(?i:for (?:this purpose|these purposes|the purposes? of \w+ing)))"
)
_DIVISION = re.compile(rf"({_DIVISIONS}) [\dA-Z]{{1,4}}\b(?! [a-z])", re.IGNORECASE)
_SECTION = re.compile(r"(?:§|(?i:sec\.|section|article)) ?\d[\w.–-]*+(?! [a-z(])|\d+(?=\.? [A-Z(])")
_INTRODUCES = re.compile(r"\b(?:following|definitions)\b")


def scopes_of(paragraphs: Sequence[Paragraph], definitions: Sequence[Definition]) -> list[Hashable]:
    """One for each definition. It is `None` for those that hold everywhere."""
    outline, scopes = _Outline(), []
    steps: Iterator[tuple[Place, object]] = merge(
        (step for paragraph in paragraphs for step in _steps(paragraph)),
        ((definition.term, definition) for definition in definitions),
        key=lambda step: step[0].order,
    )
    for place, step in steps:
        if isinstance(step, Block):
            outline.enter(place, step)
        elif isinstance(step, re.Match):
            outline.open(place, step)
        elif isinstance(step, Definition):
            # “Notice”, in this clause, means
            own = _OPENS.search(place.paragraph.text[place.end : step.wording.start].capitalize())
            scopes.append(outline.named(place, own) if own else outline.of(step))
    return scopes


def _steps(paragraph: Paragraph) -> Iterator[tuple[Place, object]]:
    for block in paragraph.passage.blocks:
        yield Place(paragraph, block.start, block.end), block
        for opening in _OPENS.finditer(paragraph.text, block.start, block.end):
            yield Place(paragraph, *opening.span()), opening


class _Outline:
    """Where the reading has come to. Each part of the text goes by the place where it begins."""

    def __init__(self) -> None:
        self._source: Optional[str] = None
        self._divisions: dict[str, Hashable] = {}
        self._attachment: Hashable = None
        self._section: Hashable = None
        self._number: Optional[str] = None
        # The scope that a list of definitions lies in, and one that ends with its block.
        self._list: Hashable = None
        self._own: Hashable = None

    def enter(self, place: Place, block: Block) -> None:
        source, self._own = place.paragraph.source.name, None
        if source != self._source:
            self._divisions, self._attachment, self._section = {}, None, None
            self._source, self._number, self._list = source, None, None
        if len(block.text) < 130 and (division := _DIVISION.match(block.text)):
            self._divisions[division[1].lower()] = place.order
            if re.fullmatch(_ATTACHMENTS, division[1].lower()):
                self._attachment = place.order
        number = block.clause and block.clause.partition("(")[0]
        is_titled = block.kind == HEADING or _SECTION.match(block.text)
        if number != self._number or (is_titled and not (number and "(" in (block.clause or ""))):
            # The definitions after "In this clause:" may be numbered 4.1, 4.2 and so on.
            if not (number and self._number and number.split(".")[0] == self._number.split(".")[0]):
                self._list = None
            self._section = (self._attachment, number) if number else place.order
            self._number = number

    def open(self, place: Place, opening: re.Match[str]) -> None:
        self._own = self.named(place, opening)
        if leads_on(place.block.text) or _INTRODUCES.search(place.before()):
            self._list = self._own

    def named(self, place: Place, opening: re.Match[str]) -> Hashable:
        if opening["whole"]:
            return None
        if unit := opening["division"]:
            return self._source, unit.lower(), self._divisions.get(unit.lower(), self._section)
        if opening["section"]:
            return self._source, self._section
        clause, unit = place.block.clause or "", opening[0].split()[-1].lower()
        if unit == "subsection":
            return self._source, self._section, clause.partition(")")[0]
        is_numbered = "(" in clause and unit not in ("definition", "sentence")
        return (self._source, self._section, clause, unit) if is_numbered else place.order

    def of(self, definition: Definition) -> Hashable:
        # An attached form names its own parties and dates.
        return self._own or self._list or (self._attachment if definition.form == LABEL else None)
