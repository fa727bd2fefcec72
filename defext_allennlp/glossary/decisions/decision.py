from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Optional

from defext_allennlp.glossary.term_key import spelling, term_key

ACCEPTED, REJECTED = "accepted", "rejected"
# The rules of `defext check`.
RULES = ("undefined", "unused", "conflict", "dangling-reference", "unexpanded-abbreviation")


@dataclass(frozen=True)
class Decision:
    """One term's fields in the file. docs/review.md describes each."""

    status: Optional[str] = None
    rename: Optional[str] = None
    # The editor's own words.
    definition: Optional[str] = None
    aliases: tuple[str, ...] = ()
    # The text's words when the editor decided. They pick one of several definitions, and show a
    # later change.
    wording: Optional[str] = None
    # The rules whose findings on this term are silenced.
    ignore: tuple[str, ...] = ()

    @property
    def rejects(self) -> bool:
        return self.status == REJECTED

    @property
    def edits(self) -> bool:
        return bool(self.rename or self.definition or self.aliases)

    @property
    def keeps(self) -> bool:
        """Whether the term belongs in the glossary, whatever its score and importance."""
        return not self.rejects and bool(self.status or self.wording or self.edits)


FIELDS = tuple(field.name for field in fields(Decision))

# By the term as the file spells it, in the file's order.
Decisions = Mapping[str, Decision]


def plain_words(text: str) -> str:
    """The same for any case and any space, hyphen or apostrophe, with or without a full stop."""
    return spelling(text).casefold().rstrip(".")


def is_silenced(decisions: Decisions, term: str, rule: str) -> bool:
    """Whether `ignore` covers a finding. A decision in the term's own spelling overrules others."""
    alike = [name for name in decisions if term_key(name) == term_key(term)]
    exact = [name for name in alike if spelling(name) == spelling(term)]
    return any(rule in decisions[name].ignore for name in exact or alike)
