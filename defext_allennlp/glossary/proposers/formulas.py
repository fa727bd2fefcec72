"""The matcher of the formulas with which statutes, contracts and policies define."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import ALIAS, TERM
from defext_allennlp.glossary.proposers.bounds import definition_after
from defext_allennlp.glossary.proposers.cross_references import is_cross_reference
from defext_allennlp.glossary.proposers.formula_table import FORMULAS, Formula
from defext_allennlp.glossary.proposers.labels import named_phrase
from defext_allennlp.glossary.proposers.lookalikes import defines_nothing
from defext_allennlp.glossary.proposers.proposal import RULE, Proposal
from defext_allennlp.glossary.proposers.terms import split_names

# A definition holds no more than this many others, which keeps the time linear.
_MOST_NESTED = 20


class _Match(NamedTuple):
    formula: Formula
    wording: Span
    names: list[Span]
    # The definition, if it stands before the wording.
    phrase: Optional[Span]


def match_formulas(passage: Document) -> list[Proposal]:
    return [proposal for _, proposal in match_each(passage)]


def match_each(passage: Document) -> Iterator[tuple[Formula, Proposal]]:
    """The proposals in the order of the text, each with the row that made it."""
    matches = sorted(_matches(passage), key=lambda match: match.wording.start)
    openings = [match.wording.start for match in matches if not match.phrase]
    passed = 0
    # Where each term's last definition ended. What it took in is no definition of its own.
    ends: dict[str, int] = {}
    for formula, wording, names, definition in matches:
        if not definition:
            passed += 1
            later = openings[passed : passed + _MOST_NESTED + 1]
            limit = later.pop() if len(later) > _MOST_NESTED else len(passage.text)
            definition = definition_after(passage, wording, names[0], later, limit)
        term = passage.text_of(names[0])
        if definition and wording.start >= ends.get(term, 0):
            ends[term] = definition.end
            for proposal in _proposals(passage, names, definition, formula.score):
                yield formula, proposal


def _matches(passage: Document) -> Iterator[_Match]:
    taken: set[int] = set()
    for formula in FORMULAS:
        for match in formula.find(passage.text):
            names = split_names(passage.text, *match.span("names"))
            if not names or any(name.start in taken for name in names):
                continue
            wording, phrase = Span(TERM, *match.span()), None
            if formula.phrase:
                phrase = named_phrase(passage, wording.start, names[0], formula.phrase)
                if not phrase:
                    continue
            taken.update(name.start for name in names)
            yield _Match(formula, wording, names, phrase)


def _proposals(
    passage: Document, names: list[Span], definition: Span, score: float
) -> list[Proposal]:
    """Names that share a definition are one term's. Those that share a pointer may not be."""
    wording = passage.text_of(definition)
    are_listed = any(" and " in passage.text[a.end : b.start] for a, b in pairwise(names))
    if are_listed and is_cross_reference(wording):
        proposals = [Proposal(name, definition, (), score, RULE) for name in names]
    elif are_listed and "respectively" in wording:
        proposals = []
    else:
        aliases = tuple(replace(name, label=ALIAS) for name in names[1:])
        proposals = [Proposal(names[0], definition, aliases, score, RULE)]
    return [proposal for proposal in proposals if not defines_nothing(passage, proposal)]
