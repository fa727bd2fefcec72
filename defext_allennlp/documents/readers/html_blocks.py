"""An HTML page as blocks. Markdown and EPUB come this way too."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple, Optional

from selectolax.lexbor import LexborHTMLParser, LexborNode

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import BOLD, CODE, DEFINED, HEADING, ITALIC, ITEM, TERM
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.lists import marker_at
from defext_allennlp.documents.notation import BULLET, is_note_mark, numeral, subscript, superscript
from defext_allennlp.documents.paragraphs import (
    ends_sentence,
    has_run_in_title,
    is_lone_title,
    leads_on,
)
from defext_allennlp.documents.prose import prose_of
from defext_allennlp.documents.readers import html_furniture as furniture
from defext_allennlp.documents.readers.html_furniture import Attributes
from defext_allennlp.documents.readers.html_styles import Style, Styles
from defext_allennlp.documents.readers.mathml import math_text

VOID_TAGS = frozenset("area base br col embed hr img input link meta source track wbr".split())
# Says on which line of a Markdown file an element begins.
LINE_ATTRIBUTE = "data-defext-line"
# The parser's time grows with the square of the depth.
DEEPEST = 1000

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_BLOCKS = _HEADINGS | frozenset(
    "p div li ul ol dl dt dd blockquote section article main aside header footer table tr td th "
    "caption figure figcaption details summary address hr body form fieldset legend pre center "
    "hgroup menu".split()
)
_NESTING = re.compile(
    r"<(/?)(?:div|ul|ol|dl|table|blockquote|section|article|main|aside|header|footer|figure|details"
    r"|address|fieldset|pre|center|hgroup|menu|nav)[\s>]",
    re.IGNORECASE,
)
_LABELS = {"dfn": DEFINED, "code": CODE, "kbd": CODE, "samp": CODE, "tt": CODE}
_LIST_STYLES = {
    "decimal": "1",
    "decimal-leading-zero": "01",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
    "none": "",
}
_NAMES_LANGUAGE = re.compile(r"\b(?:lang|language|highlight)-(?!text|txt|plain|none)|sourceCode")
_NAMES_FORMULA = re.compile(r"(?<![a-z])(?:eqn?|equation|formula|math|(?:la)?tex)s?(?![a-z])", re.I)
# A line break after a hyphen may lie inside a word, so it stays to be judged later.
_HYPHEN_BREAK = re.compile(r"(?<=\w-)\n\s*")
_HEAVY = re.compile(r"bold|[6-9]00")
# What is remembered of the text before a superscript or a line break.
_TAIL = 80


@dataclass
class _List:
    # As `numeral` takes it, a bullet, or empty.
    style: str
    number: int
    step: int = 1


class _Context(NamedTuple):
    labels: frozenset[str] = frozenset()
    items: Optional[_List] = None
    # Within a heading or a term, which is one block whatever it holds.
    is_title: bool = False
    is_in_content: bool = False
    # Within what is named like navigation, and is not.
    is_cleared: bool = False


_Visits = Iterator[tuple[LexborNode, _Context]]


def add_page(builder: Builder, page: str, read_sheet: Callable[[str], str] = lambda _: "") -> None:
    """`read_sheet` gives the style sheet that a link names."""
    depth = 0
    for tag in _NESTING.finditer(page):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > DEEPEST:
            raise InputError(f"its elements are nested more than {DEEPEST:,} deep.")
    tree, styles = LexborHTMLParser(page), Styles()
    for sheet in tree.css("style:not([media=print]), link[rel=stylesheet]"):
        if text := sheet.text() or read_sheet(sheet.attributes.get("href") or ""):
            styles.add_sheet(text)
    if tree.body:
        _Walker(builder, styles).walk(tree.body)


class _Walker:
    def __init__(self, builder: Builder, styles: Styles) -> None:
        self._builder, self._styles = builder, styles
        self._notes: list[LexborNode] = []
        # The end of the open block, and whether all of that block is bold.
        self._tail, self._is_bold = "", True
        self._has_left_out = False
        # Whether the last text, in whatever block, ends as "means:" or "x =" does.
        self._leads_on = False

    def walk(self, body: LexborNode) -> None:
        """Notes come last, so that none cuts a sentence."""
        self._walk(self._visit(body, _Context()))
        for note in self._notes:
            self._begin()
            self._walk(self._children(note, _Context(is_in_content=True)))
        self._begin()

    def _walk(self, visits: _Visits) -> None:
        # A stack in place of recursion, since unclosed tags nest without limit.
        stack = [visits]
        while stack:
            if visit := next(stack[-1], None):
                stack.append(self._visit(*visit))
            else:
                stack.pop()

    def _children(self, node: LexborNode, context: _Context) -> _Visits:
        for child in node.iter(include_text=True):
            if child.is_text_node:
                self._add(child.text_content or "", *context.labels)
            elif child.is_element_node:
                yield child, context

    def _visit(self, node: LexborNode, context: _Context) -> _Visits:
        tag, attributes = (node.tag or "").rpartition(":")[2], node.attributes
        style = self._styles.of(tag, attributes)
        if tag == "script" and (attributes.get("type") or "").startswith("math/tex"):
            self._add(f"${node.text().strip()}$", CODE)
        if self._is_left_out(node, tag, attributes, style, context):
            self._has_left_out = True
            return
        if not context.is_cleared and furniture.may_be_navigation(tag, attributes):
            if furniture.is_mostly_links(node):
                return
            context = context._replace(is_cleared=True)
        if (line := attributes.get(LINE_ATTRIBUTE) or "").isdecimal():
            self._builder.line = int(line)
        context = _within(context, node, tag, style)

        if attributes and furniture.is_note(tag, attributes):
            self._notes.append(node)
        elif tag == "math":
            self._add(math_text(node), CODE)
        elif tag == "img":
            self._add_image(attributes, context)
        elif tag == "br":
            self._break_line(node, context)
        elif tag not in _BLOCKS:
            yield from self._inline(node, tag, style, context)
        elif context.is_title:
            self._add(" ")
            yield from self._children(node, context)
        elif tag == "pre":
            self._add_preformatted(node)
        else:
            with self._open(node, tag, context):
                is_title = tag in _HEADINGS or tag == "dt"
                yield from self._children(node, context._replace(is_title=is_title))
                self._tail *= tag in ("p", "div")
            self._begin()

    def _is_left_out(
        self, node: LexborNode, tag: str, attributes: Attributes, style: Style, context: _Context
    ) -> bool:
        return (
            furniture.is_furniture(node, tag, attributes)
            or furniture.is_hidden(node, tag, attributes, style)
            or "line-through" in style.get("text-decoration", "")
            or (tag == "button" and not (context.is_title or self._tail))
            or (not context.is_in_content and furniture.is_footer(tag, attributes))
        )

    def _open(self, node: LexborNode, tag: str, context: _Context) -> AbstractContextManager[None]:
        builder = self._builder
        if tag not in (*_HEADINGS, "li", "dt", "dd", "tr", "td", "th"):
            self._begin()
            return nullcontext()
        self._tail, self._is_bold = "", True
        if tag == "li":
            return builder.holding(ITEM, marker=_next_marker(node, context.items))
        if tag == "dt":
            return builder.holding(TERM)
        if tag == "dd":
            builder.begin(depth=1)
            return builder.deeper()
        if tag == "tr":
            is_header = node.parent.tag == "thead" or all(c.tag != "td" for c in node.iter())  # type: ignore[union-attr]
            return builder.row(is_header=is_header)
        if tag in ("td", "th"):
            return builder.cell() if node.parent.tag == "tr" else nullcontext()  # type: ignore[union-attr]
        builder.begin(HEADING, level=int(tag[1]))
        return nullcontext()

    def _inline(self, node: LexborNode, tag: str, style: Style, context: _Context) -> _Visits:
        position = style.get("vertical-align")
        if position == "sub":
            self._add(subscript(node.text()), *context.labels)
        elif position == "super":
            raised = node.text()
            if not (node.css_first("a[href*='#']") or is_note_mark(self._tail, raised)):
                self._add(superscript(raised), *context.labels)
            elif raised[-1:].isspace():
                self._add(" ")
        else:
            self._add("“" * (tag == "q"))
            yield from self._children(node, context)
            self._add("”" * (tag == "q"))

    def _add_image(self, attributes: Attributes, context: _Context) -> None:
        """Within a sentence it stands for words, so one that gives none leaves a sign."""
        alt, file = attributes.get("alt"), (attributes.get("src") or "")[:200]
        is_in_sentence = self._tail.rstrip()[-1:].islower() and not context.is_title
        is_awaited = is_in_sentence or (self._leads_on and not context.is_title)
        if any("math" in name for name in furniture.names_of(attributes)) or (
            is_awaited and _NAMES_FORMULA.search(f"{file} {attributes.get('class')}")
        ):
            self._add(alt or "[equation]", CODE)
        elif is_awaited and "alt" not in attributes:  # An empty one says that it only decorates.
            self._add("[image]", CODE)
        elif is_in_sentence:
            self._add(alt or "")

    def _break_line(self, node: LexborNode, context: _Context) -> None:
        """Some authors end their paragraphs with <br>, and some only wrap their lines."""
        after = node.next
        while after is not None and after.is_text_node and not (after.text_content or "").strip():
            after = after.next
        tail = self._tail.rstrip()
        below = (after.text_content or "").lstrip() if after is not None else ""
        if not context.is_title and (
            (after is not None and after.tag in ("br", "b", "strong"))
            or (self._is_bold and not below[:1].islower())
            or (tail.count(" ") < 3 and is_lone_title(tail) and below[:1].isupper())
            or (ends_sentence(tail) and not below[:1].islower())
            or leads_on(tail)
            or marker_at(below)
            or has_run_in_title(below)
        ):
            self._begin()
        else:
            self._builder.wrap()
            self._tail += " "

    def _add_preformatted(self, node: LexborNode) -> None:
        around = (node, node.child, node.parent, node.parent and node.parent.parent)
        classes = (own.attributes.get("class") for own in around if own and own.is_element_node)
        self._begin()
        if not _NAMES_LANGUAGE.search(" ".join(filter(None, classes))):
            for line_break in node.css("br"):
                line_break.replace_with("\n")
            self._builder.add_plain(prose_of(node.text()))

    def _begin(self) -> None:
        """A number that stands in a box of its own belongs to the text beside it."""
        tail = self._tail.strip()
        if marker_at(tail + " ") == tail and tail not in "*-–—":
            self._builder.add(" ")
        else:
            self._builder.begin()
            self._tail, self._is_bold = "", True

    def _add(self, text: str, *labels: str) -> None:
        if self._has_left_out and text.startswith((",", ".", ";", ":", ")")):
            self._builder.close_up()
        self._has_left_out = False
        for count, line in enumerate(_HYPHEN_BREAK.split(text)):
            if count:
                self._builder.wrap()
            self._builder.add(line, *sorted(labels))
        if text.strip():
            self._tail = (self._tail + text[-_TAIL:])[-_TAIL:]
            self._is_bold &= BOLD in labels
            self._leads_on = leads_on(text.rstrip()) or text.rstrip().endswith("=")
        elif text and self._tail[-1:].strip():
            self._tail += " "


def _within(context: _Context, node: LexborNode, tag: str, style: Style) -> _Context:
    labels = context.labels
    if weight := style.get("font-weight"):
        labels = labels | {BOLD} if _HEAVY.match(weight) else labels - {BOLD}
    if slant := style.get("font-style"):
        labels = labels | {ITALIC} if slant in ("italic", "oblique") else labels - {ITALIC}
    if tag in _LABELS:
        labels |= {_LABELS[tag]}
    return context._replace(
        labels=labels,
        items=_list(node, style) if tag in ("ol", "ul") else context.items,
        is_in_content=context.is_in_content or tag in ("article", "main", "section", "blockquote"),
    )


def _list(node: LexborNode, style: Style) -> _List:
    attributes = node.attributes
    named = (_LIST_STYLES.get(word) for word in style.get("list-style", "").split())
    default = (attributes.get("type") or "1") if node.tag == "ol" else BULLET
    own = next((name for name in named if name is not None), default)
    if node.parent and "footnotes" in furniture.names_of(node.parent.attributes):
        own = ""  # The marks are left out, and these numbers are no clauses.
    if "reversed" in attributes:
        count = sum(child.tag == "li" for child in node.iter())
        return _List(own, _number(attributes.get("start"), count), -1)
    return _List(own, _number(attributes.get("start"), 1))


def _next_marker(item: LexborNode, items: Optional[_List]) -> str:
    if items is None or items.style in ("", BULLET):
        return items.style if items else BULLET
    number = _number(item.attributes.get("value"), items.number)
    items.number = number + items.step
    written = numeral(number, item.attributes.get("type") or items.style)
    return f"({written})" if written.isalpha() else f"{written}."


def _number(value: Optional[str], default: int) -> int:
    return int(value) if value and re.fullmatch(r"-?[0-9]{1,9}", value) else default
