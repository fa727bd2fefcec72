from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, Optional

from defext_allennlp.glossary.proposers.proposal import TERM_KIND

# Both were chosen on the development texts: see docs/model_card.md.
DEFAULT_THRESHOLD = 0.4
# From this importance up, an entry is a key term.
KEY_TERM_IMPORTANCE = 0.3


class Use(NamedTuple):
    source: Optional[str]
    span: tuple[int, int]


@dataclass(frozen=True)
class Uses:
    """How often a term occurs outside its own definitions, and the first few places."""

    count: int
    first: tuple[Use, ...]

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "Uses":
        first = (Use(use["source"], tuple(use["span"])) for use in values["first"])
        return cls(values["count"], tuple(first))

    def to_json(self) -> dict[str, Any]:
        first = [{"source": source, "span": list(span)} for source, span in self.first]
        return {"count": self.count, "first": first}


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
    # `None` where they were not counted, as in `others`.
    uses: Optional[Uses] = None
    others: tuple["Entry", ...] = ()

    @property
    def senses(self) -> tuple["Entry", ...]:
        """An entry for each of its definitions, best first."""
        return replace(self, uses=None, others=()), *self.others

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "Entry":
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in values.items()
        }
        fields["others"] = tuple(map(cls.from_json, fields["others"]))
        fields["uses"] = Uses.from_json(fields["uses"]) if fields.get("uses") else None
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        """A line of the `jsonl` format."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values["others"] = [other.to_json() for other in self.others]
        values["uses"] = self.uses and self.uses.to_json()
        return {
            n: list(value) if isinstance(value, tuple) else value for n, value in values.items()
        }
