from dataclasses import dataclass

from defext_allennlp.core.document import Span

MODEL, RULE = "model", "rule"


@dataclass(frozen=True)
class Finding:
    """A definition in one passage. Unlike a tagged span, it may run over several sentences."""

    term: Span
    definition: Span
    aliases: tuple[Span, ...]
    score: float
    found_by: str
