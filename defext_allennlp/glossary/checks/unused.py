"""
`unused`: a formally defined term that is never used.

It is often what is left of a deleted clause, or shows that the text uses another name.

    1.9 “Spare Part” means a part kept in stock.

Any of the term's names counts as a use, in any case, number or tense, outside its own definitions.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from defext_allennlp.glossary.checks.agreement import Agreement
from defext_allennlp.glossary.checks.definitions import ABBREVIATION, ENTRY, Definition
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.paragraphs import Place
from defext_allennlp.glossary.term_key import term_key
from defext_allennlp.glossary.uses import TermIndex, is_within

RULE = "unused"

# A text is itself a glossary, whose terms need no use, if so many entries make up this much of it.
_GLOSSARY_ENTRIES, _GLOSSARY_SHARE = 10, 0.5
# This is itself a use: It is a “vessel”, as that term is defined in the Act.
_IN_PASSING = re.compile(r"\W{1,4}as (?:that|such|the|this) term is defined")


def check(agreement: Agreement) -> Iterator[Finding]:
    terms: defaultdict[str, list[Definition]] = defaultdict(list)
    for definition in agreement.definitions:
        if definition.form != ABBREVIATION and not _IN_PASSING.match(definition.term.after()):
            terms[term_key(definition.term.text)].append(definition)
    used = _used(agreement, terms)
    entries = {key for key, own in terms.items() if own[0].form == ENTRY}
    listed = sum(len(own.text) for own in agreement.paragraphs if own.markup.entries)
    length = sum(len(own.text) for own in agreement.paragraphs)
    if len(entries) >= _GLOSSARY_ENTRIES and listed >= _GLOSSARY_SHARE * length:
        used |= entries
    for key, own in terms.items():
        if key not in used:
            term = next((one for one in own if not one.is_pointer), own[0]).term
            yield term.finding(RULE, f"“{term.text}” is defined{term.described()} and never used.")


def _used(agreement: Agreement, terms: dict[str, list[Definition]]) -> set[str]:
    index: TermIndex[str] = TermIndex()
    extents: defaultdict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for key, own in terms.items():
        for name in {name.text for definition in own for name in definition.names}:
            for form in _forms(name):
                index.add(form, key)
        for definition in own:
            extents[key, definition.term.paragraph.number].append(definition.extent)

    used: set[str] = set()
    for paragraph in agreement.paragraphs:
        for start, end, keys in index.find(paragraph.text):
            for key in set(keys) - used:
                own_text = extents.get((key, paragraph.number), [])
                if not is_within(start, own_text) and not (
                    own_text and _is_title(Place(paragraph, start, end), own_text[0][0])
                ):
                    used.add(key)
    return used


def _forms(name: str) -> set[str]:
    """A verb is used in its tenses, and "Fee(s)" without its brackets."""
    name = name.replace("(s)", "")
    forms = {name, name.lower()} if name.isupper() and len(name) > 4 else {name}
    if name[-1:].islower():
        stem = name.removesuffix("ing").removesuffix("ed").removesuffix("e")
        forms |= {stem + ending for ending in ("e", "ed", "ing", "ion", "")}
        forms |= {stem + stem[-1:] + ending for ending in ("ed", "ing")}
    return forms


def _is_title(place: Place, definition_start: int) -> bool:
    """As in: (3) Berth.— The term “berth” means"""
    is_just_before = 0 <= definition_start - place.end < 60 and place.start - place.block.start < 20
    return is_just_before and place.after(8).startswith((".", ":", "\n", " defined"))
