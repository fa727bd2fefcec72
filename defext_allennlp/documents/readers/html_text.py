"""The prose of HTML pages. Markdown, DOCX and EPUB come this way too."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_lowercase
from typing import Any

from lxml import etree

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.source import Source

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_BLOCKS = _HEADINGS | frozenset(
    "p div li ul ol dl dt blockquote section article main aside header footer table tr caption "
    "figure figcaption details summary address hr body form fieldset pre nav".split()
)
_NOT_PROSE = frozenset(
    "head title script style nav menu pre noscript template svg button select textarea iframe "
    "object dialog annotation annotation-xml rt del".split()
)
_ROLES = frozenset("navigation banner contentinfo search doc-toc doc-pagebreak".split())
_FURNITURE = frozenset(
    "nav navbar navigation navbox menu breadcrumb breadcrumbs toc footer site-header site-footer "
    "cookie-banner headerlink mw-editsection".split()
)
_UNDISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# A line break after a hyphen may lie inside a word, so it stays to be judged later.
_SPACE = re.compile(r"(?<=\w-)(\n)\s*|\s+")


def html_to_source(name: str, pages: Iterable[str]) -> Source:
    """Paragraphs, list items and table rows stand a blank line apart."""
    blocks, headings, offset = [], [], 0
    for page in pages:
        for text, is_heading in _blocks(_parse(page)):
            if is_heading:
                headings.append((offset, " ".join(text.split())))
            blocks.append(text)
            offset += len(text) + 2
    return Source(name, "\n\n".join(blocks), headings=headings)


def _parse(page: str) -> Any:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(page.encode(errors="replace"), parser)
    if faults := parser.error_log.filter_from_fatals():
        raise InputError(f"its markup cannot be read to the end: {faults[0].message.strip()}")
    return etree.Element("html") if root is None else root


def _blocks(root: Any) -> Iterator[tuple[str, bool]]:
    parts: list[str] = []
    marker = ""
    counts: list[int] = []  # For each open list, the number of its last item.
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS or tag == "html":
            text, parts = "".join(parts).strip(), []
            if text:
                yield marker + re.sub(" {2,}", " ", text), tag in _HEADINGS and event == "end"
                marker = ""
        if event == "end":
            if tag in ("ol", "ul"):
                counts.pop()
            marker = "" if tag == "li" else marker
            parts.append(_inline(element.tail))
            continue
        if tag in ("ol", "ul"):
            start = element.get("start", "")
            counts.append(int(start) - 1 if re.fullmatch(r"[0-9]{1,6}", start) else 0)
        if not _is_prose(element):
            walk.skip_subtree()
            continue
        if tag == "li" and counts:
            counts[-1] += 1
            marker = _marker(element.getparent(), counts[-1]) + " "
        parts.append({"br": "\n", "td": " ", "th": " ", "dd": ": " * bool(parts)}.get(tag, ""))
        parts.append(_inline(element.text))


def _inline(text: str | None) -> str:
    return _SPACE.sub(lambda space: space[1] or " ", text or "")


def _marker(parent: Any, count: int) -> str:
    if parent.tag != "ol":
        return "•"
    is_lettered = parent.get("type") in ("a", "A") and 0 < count <= len(ascii_lowercase)
    return f"({ascii_lowercase[count - 1]})" if is_lettered else f"{count}."


def _is_prose(element: Any) -> bool:
    tag, get = element.tag, element.get
    if tag in ("header", "footer"):
        return next(element.iterancestors("article", "main", "section"), None) is not None
    if tag == "sup":  # The mark of a footnote.
        return element.find("a") is None and element.getparent().tag != "a"
    names = f"{get('class', '')} {get('id', '')}".lower().split()
    return not (
        tag in _NOT_PROSE
        or get("role") in _ROLES
        or get("hidden") is not None
        or get("aria-hidden") == "true"
        or _UNDISPLAYED.search(get("style", ""))
        or (tag in ("div", "ul", "span", "a", "aside") and _FURNITURE.intersection(names))
    )
