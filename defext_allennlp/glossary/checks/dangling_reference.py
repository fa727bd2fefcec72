"""
`dangling-reference`: a pointer to a definition that is not where it says.

Clauses are renumbered and deleted, and the pointers to them stay.

    “Deposit” has the meaning given in clause 9.

The text may have no clause 9, or no definition of the term in it. "Deposit (as defined in clause
9)" is checked too. A pointer into another document, "section 9 of the Rent Act", is not.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, Optional

from defext_allennlp.glossary.checks.agreement import Agreement
from defext_allennlp.glossary.checks.definitions import ABBREVIATION
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.paragraphs import Place
from defext_allennlp.glossary.term_key import term_key

RULE = "dangling-reference"

_Number = tuple[str, ...]

_PARTS = r"(?:[ .]?\((?:[a-z]{1,4}|\d{1,3}[A-Za-z]?|[A-Z]|[IVX]{2,4})(?:\.\d)?\))"
_REFERENCE = re.compile(
    r"\b(?:in|by|under|at) (?:this )?"
    r"(?P<cited>(?:(?i:(?:sub-?)?(?:clause|section|paragraph)|article) |§ ?)"
    rf"(?P<number>(?:\d+[A-Za-z]?(?:\.\d+)*+|[IVX]+\b){_PARTS}*+|{_PARTS}++))"
    r"(?: \([A-Z][^()]{0,60}\))?(?P<more>[–-]\d|,? (?:and|or|to|through) [(\d]|\.[a-z])?"
    r"(?:,? (?:of|in|under|to) (?P<of>\w+(?: \w+)?)|(?P<there> there\w+| [A-Z]{2}))?"
)
_NEARBY = re.compile(r"[^.;]{0,60}?\b(?:above|below|herein|in the (?:preamble|recitals))\b")
_IN_PASSING = re.compile(r"[”\"’]?,? \(?as (?:(?:that|such) term is )?defined (?=in )")
# What an amendment cites lies in the law that it amends.
_AMENDS = re.compile(r"\b(?:is|are) (?:further |each |hereby )?amended\b")
_NUMBERED = re.compile(
    r"(?:^|(?<=[.:;] ))(?:§ ?|(?i:section|sec\.|article) )?(\d+(?:\.\d+)*)\.? (?=[A-Z“\"(\[])"
)


class _Pointer(NamedTuple):
    names: tuple[Place, ...]
    wording: Place


def check(agreement: Agreement) -> Iterator[Finding]:
    pointers = list(_pointers(agreement))
    outline = _Outline(agreement) if pointers else None
    for pointer in pointers:
        if outline and (fault := outline.fault(pointer)):
            term = pointer.names[0]
            yield term.finding(RULE, f"“{term.text}” is said to be defined {fault}.")


def _pointers(agreement: Agreement) -> Iterator[_Pointer]:
    for definition in agreement.definitions:
        if definition.is_pointer:
            yield _Pointer(definition.names, definition.wording)
    for paragraph, occurrences in zip(agreement.paragraphs, agreement.occurrences, strict=True):
        for start, end, _ in occurrences:
            if passing := _IN_PASSING.match(paragraph.text, end):
                wording = Place(paragraph, passing.end(), passing.end() + 150)
                if _REFERENCE.match(wording.text):
                    yield _Pointer((Place(paragraph, start, end),), wording)


def _parts(number: str) -> _Number:
    return tuple(re.findall(r"\w+", number.lower()))


class _Outline:
    def __init__(self, agreement: Agreement) -> None:
        blocks = [block for own in agreement.paragraphs for block in own.passage.blocks]
        numbers = {_parts(block.clause) for block in blocks if block.clause}
        numbers |= {_parts(own) for block in blocks for own in _NUMBERED.findall(block.text)}
        self._clauses = {number[:n] for number in numbers for n in range(1, len(number) + 1)}
        self._items = {part for number in numbers for part in number[1:] or number}
        self._amends = any(_AMENDS.search(block.text) for block in blocks)
        self._own_names = {
            name for block in blocks for name in re.findall(r"\b[Tt]his ([A-Z]\w+)", block.text)
        }
        self._agreement = agreement
        self._pointing = {n.order for d in agreement.definitions if d.is_pointer for n in d.names}
        self._formal: dict[str, list[Place]] = {}
        for definition in agreement.definitions:
            for name in definition.names if definition.form != ABBREVIATION else ():
                self._formal.setdefault(term_key(name.text), []).append(name)
        self._mentions: dict[str, list[Place]] = {}
        for paragraph, found in zip(agreement.paragraphs, agreement.occurrences, strict=True):
            for start, end, keys in found:
                for key in keys:
                    self._mentions.setdefault(key, []).append(Place(paragraph, start, end))
        self._known: dict[tuple[object, ...], Optional[str]] = {}

    def fault(self, pointer: _Pointer) -> Optional[str]:
        keys, wording = tuple(term_key(name.text) for name in pointer.names), pointer.wording.text
        reference = _REFERENCE.search(wording, 0, 250)
        if not reference or re.search(r"[.;]|, (?:except|and|but)", wording[: reference.start()]):
            is_lost = _NEARBY.match(wording) and not self._places(
                self._agreement.introductions, keys
            )
            return "in this text, and is not" if is_lost else None
        if reference["more"] or reference["there"] or not self._is_own(reference["of"]):
            return None
        # A term may be pointed to from a thousand places.
        if (*keys, reference["cited"]) not in self._known:
            self._known[*keys, reference["cited"]] = self._fault(keys, reference)
        return self._known[*keys, reference["cited"]]

    def _fault(self, keys: tuple[str, ...], reference: re.Match[str]) -> Optional[str]:
        cited, number = reference["cited"], _parts(reference["number"])
        is_relative = reference["number"].lstrip().startswith("(")
        defining = self._places(self._formal, keys)
        # If the term has no formal definition, a clause that has it at all may define it.
        candidates = self._places(self._agreement.introductions, keys)
        candidates += [] if defining else self._places(self._mentions, keys)
        if any(_lies_in(place, number, is_relative) for place in candidates):
            return None
        section = _parts(reference["number"].partition("(")[0])
        exists = number[0] in self._items if is_relative else section in self._clauses
        if self._amends and not defining:
            return None
        fault = "which does not define it" if exists else "which this text does not have"
        where = defining[0].described() if defining else ""
        return f"in {cited}, {fault}" + f". It is defined{where}" * bool(where)

    def _places(self, places: dict[str, list[Place]], keys: tuple[str, ...]) -> list[Place]:
        own = (place for key in keys for place in places.get(key, ()))
        return [
            place
            for place in own
            if place.order not in self._pointing and not _IN_PASSING.match(place.after())
        ]

    def _is_own(self, document: Optional[str]) -> bool:
        first, _, second = (document or "this").partition(" ")
        return first in ("this", "these") or (first == "the" and second in self._own_names)


def _lies_in(place: Place, number: _Number, is_relative: bool) -> bool:
    """The outline may be coarser than the number, since items can run on within a paragraph."""
    clause = _parts(place.block.clause or "")
    if is_relative:
        return number[0] in clause or f"({number[0]})" in place.before(2000).lower()
    if clause[: len(number)] == number:
        return True
    printed = _NUMBERED.findall(place.paragraph.text[place.block.start : place.start])
    for own in (clause, *map(_parts, printed[-1:])):
        rest = number[len(own) :]
        is_inside = own and number[: len(own)] == own
        if is_inside and (not rest or re.search(rf"[(.]{rest[0]}\b", place.before(2000), re.I)):
            return True
    return bool(printed) and _parts(printed[-1])[: len(number)] == number
