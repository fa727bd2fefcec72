"""The little CSS that changes what a text says. Word processors export all their type as CSS."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Optional

import tinycss2

Style = dict[str, str]

_PROPERTIES = frozenset(
    "display visibility font-weight font-style text-decoration text-decoration-line "
    "vertical-align list-style list-style-type".split()
)
_SIMPLE_SELECTOR = re.compile(r"(?:[a-z][a-z\d]*)?\.[\w-]+|ol|ul")

_BOLD, _ITALIC = {"font-weight": "bold"}, {"font-style": "italic"}
_RAISED, _LOWERED = {"vertical-align": "super"}, {"vertical-align": "sub"}
_BY_TAG = {
    **dict.fromkeys(("b", "strong"), _BOLD),
    **dict.fromkeys(("i", "em"), _ITALIC),
    **dict.fromkeys(("s", "strike", "del"), {"text-decoration": "line-through"}),
    "sup": _RAISED,
    "sub": _LOWERED,
}
# A saved page comes without its style sheets. A class such as "oj-italic" says what it does.
_BY_CLASS = {
    "bold": _BOLD,
    "italic": _ITALIC,
    **dict.fromkeys(("super", "sup", "superscript"), _RAISED),
    **dict.fromkeys(("sub", "subscript"), _LOWERED),
}


class Styles:
    """Rules whose selector is one class, with or without a tag, and `style` attributes."""

    def __init__(self) -> None:
        self._rules: dict[str, Style] = {}
        self._inline: dict[str, Style] = {}

    def add_sheet(self, sheet: str) -> None:
        for selector, style in _rules(sheet):
            self._rules.setdefault(selector, {}).update(style)

    def of(self, tag: str, attributes: Mapping[str, Optional[str]]) -> Style:
        style = _BY_TAG.get(tag, {}) | self._rules.get(tag, {})
        for name in (attributes.get("class") or "").split():
            if tag == "span":
                style |= _BY_CLASS.get(name.rpartition("-")[2], {})
            style |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        if own := attributes.get("style"):
            if own not in self._inline:
                self._inline[own] = _declared(own)
            style |= self._inline[own]
        return style


@lru_cache(maxsize=4)  # A book's chapters share their sheets.
def _rules(sheet: str) -> list[tuple[str, Style]]:
    return [
        (selector, _declared(rule.content))
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
        if rule.type == "qualified-rule"
        for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(","))
        if _SIMPLE_SELECTOR.fullmatch(selector)
    ]


def _declared(declarations: object) -> Style:
    return {
        own.lower_name.removesuffix("-line").removesuffix("-type"): (
            tinycss2.serialize(own.value).strip().lower()
        )
        for own in tinycss2.parse_blocks_contents(declarations)
        if own.type == "declaration" and own.lower_name in _PROPERTIES
    }
