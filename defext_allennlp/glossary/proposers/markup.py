"""Definitions that an author sets out as such. A glossary's own wording wins over a model's."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.documents.passages import Passage
from defext_allennlp.glossary.proposers.markup_glossaries import find_glossaries
from defext_allennlp.glossary.proposers.markup_pairs import place_blocks
from defext_allennlp.glossary.proposers.markup_terms import (
    find_marked_terms,
    is_other_name,
    supposes,
    wording_near,
)
from defext_allennlp.glossary.proposers.proposal import MARKUP, MODEL, TERM_KIND, Proposal
from defext_allennlp.glossary.term_key import term_key

# A marked term is certain, but its definition's bounds are not. They are the model's, or else a
# formula's, or else follow a word such as "is", or else are the whole sentence's.
_BOUNDED_SCORE, _SENTENCE_SCORE = 0.7, 0.5
# A sentence that merely holds the mark seldom says what the term means.
_MENTION_SCORE = 0.1
_IMPORTANCE = 0.9


@dataclass
class Markup:
    """What the author marked in one passage."""

    # A glossary's entries, whose wording is the author's.
    entries: list[Proposal] = field(default_factory=list)
    terms: list[Span] = field(default_factory=list)
    # Those of the terms that lie in a block which is a definition.
    in_definitions: set[Span] = field(default_factory=set)


def find_markup(passages: Sequence[Passage], name: Optional[str] = None) -> list[Markup]:
    """For each passage of one source, which is seen whole since a glossary is a run of them."""
    found, blocks = [Markup() for _ in passages], place_blocks(passages)
    for number, proposal in find_glossaries(passages, blocks, name):
        found[number].entries.append(proposal)
    for number, term, is_in_definition in find_marked_terms(blocks):
        found[number].terms.append(term)
        if is_in_definition:
            found[number].in_definitions.add(term)
    return found


def with_markup(passage: Document, markup: Markup, others: Sequence[Proposal]) -> list[Proposal]:
    """The author's definitions, and those of the `others` that are not one of them again."""
    own = list(markup.entries)
    for term in markup.terms:
        if any(_is_defined_by(passage, term, proposal) for proposal in own):
            continue
        if own and is_other_name(passage, (own[-1].term, *own[-1].aliases)[-1], term):
            own[-1] = replace(own[-1], aliases=(*own[-1].aliases, term))
        else:
            own += filter(None, [_defined(passage, term, others, term in markup.in_definitions)])
    return own + [other for other in others if not any(_repeats(passage, other, p) for p in own)]


def _repeats(passage: Document, other: Proposal, own: Proposal) -> bool:
    # An abbreviation is kept beside a term, which it gives an alias.
    return other.kind in (TERM_KIND, own.kind) and _is_defined_by(passage, other.term, own)


def _is_defined_by(passage: Document, term: Span, proposal: Proposal) -> bool:
    """Whether it is the proposal's term, or is that term again within its definition."""
    if any(term.overlaps(name) for name in (proposal.term, *proposal.aliases)):
        return True
    return term.overlaps(proposal.definition) and any(
        term_key(passage.text_of(term)) == term_key(passage.text_of(name))
        for name in (proposal.term, *proposal.aliases)
    )


def _defined(
    passage: Document, term: Span, others: Sequence[Proposal], is_in_definition: bool
) -> Optional[Proposal]:
    definition, is_bounded = wording_near(passage, term)
    defines = is_in_definition or supposes(passage, term)
    score = _BOUNDED_SCORE if is_bounded else _SENTENCE_SCORE if defines else _MENTION_SCORE
    own = Proposal(term, definition or term, (), score, MARKUP, _IMPORTANCE)
    same = [p for p in others if p.kind == TERM_KIND and _is_defined_by(passage, p.term, own)]
    if not same:
        return own if definition else None
    best = max(same, key=lambda p: (p.term.overlaps(term), p.found_by == MODEL, p.score))
    return replace(
        best,
        # A definition's title may be found where its text repeats it.
        term=term if best.term.overlaps(term) else best.term,
        aliases=tuple(alias for alias in best.aliases if not alias.overlaps(term)),
        score=max(best.score, _BOUNDED_SCORE),
        found_by=MARKUP,
        importance=max(best.importance, _IMPORTANCE),
    )
