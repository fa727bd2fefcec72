import re
from functools import cache, cached_property
from typing import Any

from defext_allennlp.core.words import CONJUNCTIONS


class LineEndHyphens:
    """Tells "semi-conductor" at a line's end, which is one word, from "light-emitting"."""

    def __init__(self, text: str) -> None:
        self._text = text

    def between(self, left: str, right: str) -> str:
        """What stands between the two halves when they are on one line."""
        if not right.islower() and not (left + right).isupper():
            return "-"
        left, right = left.lower(), right.lower()
        if f"{left}-{right}" in self._words:
            return "-"
        if left + right in self._words or left + right in dictionary():
            return ""
        if right in CONJUNCTIONS:  # "pre- and post-war"
            return "- "
        return "-" if left in dictionary() and right in dictionary() else ""

    @cached_property
    def _words(self) -> set[str]:
        """How the document spells its words elsewhere, with each pair that a hyphen joins."""
        found = re.finditer(r"\b(\w+)(?=(-\w+)?)", self._text)
        return {(word[1] + (word[2] or "")).lower() for word in found}


@cache
def dictionary() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker("en")
