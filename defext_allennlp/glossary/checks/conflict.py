"""
`conflict`: a term that is formally defined twice in one scope, differently.

Each side to a dispute will choose the meaning that suits it.

    1.2 “Notice Period” means 30 days.
    8.1 “Notice Period” means 60 days.

A pointer to the definition is none, nor is "includes", which only extends one. Definitions that are
limited, as in “‘owner’, in relation to a ship, means”, may differ.
"""

import re
from collections.abc import Hashable, Iterator

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.glossary.checks.agreement import Agreement
from defext_allennlp.glossary.checks.definitions import ABBREVIATION, ENTRY, LABEL, Definition
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.scopes import scopes_of
from defext_allennlp.glossary.term_key import spelling, term_key, without_article

RULE = "conflict"

_EXTENDS = re.compile(r"(?:shall |also )*(?:include|cover)|if\b|only if\b|when\b")
_LIMITED = re.compile(
    r"\b(?:also|in (?:relation|respect|the case)|with (?:respect|reference)|when|where|of an?"
    r"|for an?|as applied)\b"
)
# The words before a label are only roughly its meaning, so this much in common is the same.
_SHARED_WITH_LABEL = 0.5


def check(agreement: Agreement) -> Iterator[Finding]:
    scopes = scopes_of(agreement.paragraphs, agreement.definitions)
    firsts: dict[Hashable, Definition] = {}
    for definition, scope in zip(agreement.definitions, scopes, strict=True):
        if not _gives_whole_meaning(definition):
            continue
        term, name = definition.term, spelling(without_article(definition.term.text))
        first = firsts.setdefault((name, scope, definition.form == ABBREVIATION), definition)
        if _differ(first, definition):
            where = first.term.described(seen_from=term) or " earlier"
            yield term.finding(RULE, f"“{term.text}” is already defined{where}, differently.")


def _gives_whole_meaning(definition: Definition) -> bool:
    if definition.form in (LABEL, ABBREVIATION):
        return True
    between = definition.term.paragraph.text[definition.names[-1].end : definition.wording.start]
    return not (
        definition.is_pointer or _EXTENDS.match(definition.wording.text) or _LIMITED.search(between)
    )


def _differ(first: Definition, second: Definition) -> bool:
    if first.term.paragraph is second.term.paragraph and (
        second.term.start < first.extent[1] or first.form == second.form == LABEL
    ):
        return False
    one, other = _words(first), _words(second)
    if ABBREVIATION in (first.form, second.form):
        return term_key(first.wording.text).lower() != term_key(second.wording.text).lower()
    if first.form != second.form and ENTRY in (first.form, second.form):
        return False  # A glossary puts what the text has said in its own words.
    if LABEL in (first.form, second.form):
        # “Term” means the period given in clause 4, which has the label.
        clauses = {(own.term.block.clause or "").partition("(")[0] for own in (first, second)}
        stated = " ".join(own.wording.text for own in (first, second) if own.form != LABEL)
        cited = re.findall(r"\d+(?:\.\d+)*", stated)
        one, other = ([word for word in own if word not in FUNCTION_WORDS] for own in (one, other))
        fewest = min(len(set(one)), len(set(other)))
        shared = len(set(one) & set(other))
        return clauses.isdisjoint(cited) and shared < _SHARED_WITH_LABEL * fewest
    return one != other


def _words(definition: Definition) -> list[str]:
    return re.findall(r"\w+|[$£€%]", definition.wording.text.casefold())
