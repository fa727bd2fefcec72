from dataclasses import asdict, dataclass
from typing import Any, Optional


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A fault and its place. docs/checks.md describes each field."""

    rule: str
    term: str
    source: Optional[str]
    # In the source's text, as an entry's spans are.
    span: tuple[int, int]
    message: str
    line: Optional[int] = None
    column: Optional[int] = None
    page: Optional[int] = None
    clause: Optional[str] = None

    def to_json(self) -> dict[str, Any]:
        """A line of the `jsonl` format."""
        return asdict(self) | {"span": list(self.span)}
