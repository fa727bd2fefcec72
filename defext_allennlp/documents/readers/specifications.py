"""The source of a ReSpec or Bikeshed specification, as the page that those tools make of it."""

import re

from markdown_it import MarkdownIt

_IS_RESPEC = re.compile(r"<script\b[^<>]{0,200}\bsrc=[^<>]{0,200}\brespec\b", re.I)
_IS_BIKESHED = re.compile(r"<(?:pre|xmp) class=[\"']?metadata\b[^<>]{0,80}>\s*[A-Z][\w ]{1,30}:")
_ASKS_FOR_MARKDOWN = re.compile(r"\bformat[\"']?\s*[:=]\s*[\"']?markdown")
_BODY = re.compile(r"<body\b[^<>]*>", re.I)
_HEADING_ID = re.compile(r" \{#[^{}\n]{1,200}\}(?=[ \t]*\r?$)", re.M)

_NAME = r"[^\[\]{}<>]{1,200}?"
_SHORTHAND = re.compile(
    r"(?P<comment><!--.*?(?:-->|\Z))"
    r"|<(?P<raw>script|style|pre|xmp|code)\b.*?(?:</(?P=raw)>|\Z)|<[A-Za-z][^<>]*>"
    rf"|\[=(?P<term>{_NAME})=\]"
    rf"|\[\[\[[!?]?#?(?P<title>{_NAME})\]\]\]|\[\[#(?P<section>{_NAME})\]\]"
    r"|(?P<leads_in>\b(?:in|by|of|to|from|per|[Ss]ee)\s{1,80})?"
    r"\[\[[!?]?(?P<cited>\w[\w.#/-]{0,100})(?:\|(?P<shown>[^\[\]<>]{1,200}))?\]\]"
    r"|(?<=\[\[)(?P<escape>\\)"
    r"|\{\{(?P<idl>[^{}<>]{1,200})\}\}"
    rf"|\[\^(?P<element>{_NAME})\^\]"
    r"|(?<![\w|])\|(?P<variable>\w(?:[\w -]{0,40}\w)?)(?::[\w ?]{1,40})?\|(?![\w|])",
    re.DOTALL,
)
# The reader of HTML closes up the punctuation that follows what it leaves out.
_LEFT_OUT = "<del></del>"
_EMPTY_BRACKETS = re.compile(rf"\((?:{_LEFT_OUT}[\s,;]{{0,80}}){{1,30}}\)")
_LEFT_OUT_RUN = re.compile(rf"(?:{_LEFT_OUT}[,;]?\s{{0,80}})+{_LEFT_OUT}")


def as_published(page: str) -> str:
    """Any other page is returned as it is."""
    is_bikeshed = _IS_BIKESHED.search(page)
    if not (is_bikeshed or _IS_RESPEC.search(page)):
        return page
    start = body.end() if (body := _BODY.search(page)) else 0
    text = _SHORTHAND.sub(_printed, page[start:])
    text = _LEFT_OUT_RUN.sub(_LEFT_OUT, _EMPTY_BRACKETS.sub(_LEFT_OUT, text))
    if is_bikeshed or _ASKS_FOR_MARKDOWN.search(page):
        # Indents follow the nesting of elements here, and mark no code.
        parser = MarkdownIt("js-default", {"html": True}).disable("code")
        text = parser.render(_HEADING_ID.sub("", text))
    return page[:start] + text


def _printed(match: re.Match[str]) -> str:
    if link := match["term"]:
        return _link_text(link)
    if code := match["idl"] or match["element"]:
        return f"<code>{_link_text(code)}</code>"
    if label := match["title"] or match["section"]:
        return label.partition("|")[2] or f"[{label}]"
    if match["shown"] or match["leads_in"]:
        return (match["leads_in"] or "") + (match["shown"] or f"[{match['cited']}]")
    if match["variable"]:
        return f"<var>{match['variable']}</var>"
    return _LEFT_OUT if match["cited"] else "" if match["comment"] or match["escape"] else match[0]


def _link_text(link: str) -> str:
    """Of "scope/name!!type|shown", what is shown, or else the name."""
    target, _, shown = link.partition("|")
    name = re.split(r"(?<!\\)/", target.partition("!!")[0])[-1].replace("\\/", "/")
    return (shown or name).strip()
