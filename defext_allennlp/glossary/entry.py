from dataclasses import dataclass, fields
from typing import Any, Optional

# Chosen on the development chapters and on lone sentences: see docs/model_card.md.
DEFAULT_THRESHOLD = 0.25


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A term and its definition. docs/glossaries.md describes each field."""

    term: str
    definition: str
    aliases: tuple[str, ...] = ()
    score: float
    source: Optional[str] = None
    term_span: tuple[int, int]
    definition_span: tuple[int, int]
    context: str
    found_by: str
    page: Optional[int] = None
    heading: Optional[str] = None
    others: tuple["Entry", ...] = ()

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
