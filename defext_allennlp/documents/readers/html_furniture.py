"""The parts of a web page that are not its text."""

import re
from collections.abc import Mapping
from typing import Optional

from selectolax.lexbor import LexborNode

Attributes = Mapping[str, Optional[str]]

_NOT_TEXT = frozenset(
    "head title script style nav noscript template svg select textarea iframe object dialog rt rp "
    "audio video canvas datalist".split()
)
# Of ARIA, and of EPUB's `epub:type`.
_ROLES = frozenset(
    "navigation contentinfo search dialog alertdialog menu menubar tooltip toc landmarks page-list "
    "pagelist index bibliography biblioentry noteref backlink".split()
)
_CLASSES = frozenset(
    "headerlink mw-editsection footnote-ref footnote-reference footnote-back footnote-backref "
    "fn-backref katex-html mathjax_preview sr-only visually-hidden screen-reader-text "
    "cookie-banner linenos lineno".split()
)
# These may name anything, so they count only for something that is mostly links.
_NAVIGATION = frozenset(
    "nav navbar navigation navbox menu breadcrumb breadcrumbs toc toctree-wrapper sidebar related "
    "sphinxsidebar navheader navfooter banner header site-header".split()
)
_FOOTERS = frozenset(("footer", "site-footer"))
_PAGE_NUMBERS = frozenset(("pagebreak", "pagenum"))
_NOTES = frozenset("footnote endnote rearnote sidenote marginnote".split())
_PANELS = frozenset(
    "html body div section article main aside dd dl ul ol li table tbody tr blockquote".split()
)
_NOTE_LINK = re.compile(r"[\[(]?\s*(?:\*?\d{1,3}|[*†‡]{1,3}|[a-z]|[ivx]{1,5})\s*[\])]?")
_NOTE_TARGET = re.compile(r"#.{0,20}?(?:fn|ftn|note|ntr|ntc|cmnt)", re.IGNORECASE)
_LINK_SIGNS = frozenset(("¶", "#", "↩", "↩︎", "↑", "^", "🔗"))
_LONGEST_PAGE_NUMBER = 20


def names_of(attributes: Attributes) -> set[str]:
    return set(f"{attributes.get('class') or ''} {attributes.get('id') or ''}".lower().split())


def _roles_of(attributes: Attributes) -> set[str]:
    roles = f"{attributes.get('role') or ''} {attributes.get('epub:type') or ''}"
    return {role.removeprefix("doc-") for role in roles.split()}


def is_furniture(node: LexborNode, tag: str, attributes: Attributes) -> bool:
    if tag in _NOT_TEXT:
        return True
    if not attributes:
        return False
    roles, classes = _roles_of(attributes), (attributes.get("class") or "").lower().split()
    if not (_ROLES.isdisjoint(roles) and _CLASSES.isdisjoint(classes)):
        return True
    if _PAGE_NUMBERS.intersection([*roles, *classes]):
        return all(len(node.text(deep=deep)) <= _LONGEST_PAGE_NUMBER for deep in (False, True))
    return tag == "a" and _is_note_link(node, attributes.get("href") or "")


def is_footer(tag: str, attributes: Attributes) -> bool:
    return tag == "footer" or (tag == "div" and not _FOOTERS.isdisjoint(names_of(attributes)))


def may_be_navigation(tag: str, attributes: Attributes) -> bool:
    names = names_of(attributes) | _roles_of(attributes)
    return tag == "menu" or (tag in _PANELS | {"header"} and not _NAVIGATION.isdisjoint(names))


def is_mostly_links(node: LexborNode) -> bool:
    linked = sum(len("".join(link.text().split())) for link in node.css("a[href]"))
    return 2 * linked > len("".join(node.text().split()))


def is_note(tag: str, attributes: Attributes) -> bool:
    """One that stands in the flow of the text, maybe within a sentence."""
    names = _roles_of(attributes) | names_of(attributes)
    return tag in ("aside", "span", "div") and not _NOTES.isdisjoint(names)


def is_hidden(node: LexborNode, tag: str, attributes: Attributes, style: Mapping[str, str]) -> bool:
    """A hidden panel is a tab or a fold, which a reader opens. Hidden words are not text."""
    is_undisplayed = style.get("display") == "none" or style.get("visibility") == "hidden"
    if not (is_undisplayed or "hidden" in attributes or attributes.get("aria-hidden") == "true"):
        return False
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    is_folded = before is not None and (
        before.tag == "button" or (before.child is not None and before.child.tag == "button")
    )
    # MathML is often hidden behind a picture of itself.
    return not (tag in _PANELS or is_folded or any(own.tag == "math" for own in node.iter()))


def _is_note_link(link: LexborNode, target: str) -> bool:
    if "#" not in target:
        return False
    text = link.text().strip()
    if not _NOTE_LINK.fullmatch(text):
        return text in _LINK_SIGNS
    is_raised = link.parent.tag == "sup" or link.css_first("sup, [class*=super]")  # type: ignore[union-attr]
    return bool(is_raised or _NOTE_TARGET.search(target))
