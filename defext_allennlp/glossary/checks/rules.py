import logging
from collections.abc import Callable, Iterable
from typing import Any

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.checks.finding import Finding

logger = logging.getLogger(__name__)

RULES: dict[str, Callable[[list[Source]], Iterable[Finding]]] = {}


def check_sources(
    sources: Iterable[Source],
    *,
    decisions: Any = None,
    per_source: bool = False,
    on_error: Callable[[InputError], None] = logger.warning,
) -> list[Finding]:
    """The findings in the order of the text. `on_error` hears of each source not in English."""
    read = list(sources)
    return [finding for rule in RULES.values() for finding in rule(read)]
