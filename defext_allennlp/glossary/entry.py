from dataclasses import dataclass, fields, replace
from typing import Any, Optional

from defext_allennlp.glossary.proposers.proposal import TERM_KIND

# Chosen on the development chapters and on lone sentences: see docs/model_card.md.
DEFAULT_THRESHOLD = 0.25
# From this importance up, an entry is a key term.
KEY_TERM_IMPORTANCE = 0.5


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A term and its definition. docs/glossaries.md describes each field."""

    term: str
    definition: str
    aliases: tuple[str, ...] = ()
    kind: str = TERM_KIND
    score: float
    importance: float = 0.0
    source: Optional[str] = None
    term_span: tuple[int, int]
    definition_span: tuple[int, int]
    context: str
    found_by: str
    page: Optional[int] = None
    heading: Optional[str] = None
    clause: Optional[str] = None
    others: tuple["Entry", ...] = ()

    @property
    def senses(self) -> tuple["Entry", ...]:
        """An entry for each of its definitions, best first."""
        return replace(self, others=()), *self.others

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "Entry":
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in values.items()
        }
        fields["others"] = tuple(map(cls.from_json, fields["others"]))
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        """A line of the `jsonl` format."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values["others"] = [other.to_json() for other in self.others]
        return {
            n: list(value) if isinstance(value, tuple) else value for n, value in values.items()
        }
