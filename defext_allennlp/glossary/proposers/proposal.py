from dataclasses import dataclass

from defext_allennlp.core.document import Span

# Values of `found_by`.
MODEL, RULE, MARKUP = "model", "rule", "markup"
# Values of `kind`. An abbreviation's `term` is its short form, and its `definition` the long one.
TERM_KIND, ABBREVIATION_KIND = "term", "abbreviation"


@dataclass(frozen=True)
class Proposal:
    """
    A term and its definition in one passage, whose text the spans index. Unlike a tagged span, the
    definition may run over several sentences or list items, and may hold another proposal.
    """

    term: Span
    definition: Span
    aliases: tuple[Span, ...]
    # The chance that this is a definition of this term, usable as it stands.
    score: float
    found_by: str
    # The chance that an author would put the term in a glossary.
    importance: float = 0.0
    kind: str = TERM_KIND
