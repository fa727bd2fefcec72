"""Markdown, by way of HTML: CommonMark, with the extensions that documentation tools share."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any, Optional

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.lists import marker_at
from defext_allennlp.documents.paragraphs import has_run_in_title, leads_on
from defext_allennlp.documents.prose import prose_of
from defext_allennlp.documents.readers.html_blocks import LINE_ATTRIBUTE, VOID_TAGS, add_page
from defext_allennlp.documents.readers.shortcodes import without_shortcodes
from defext_allennlp.documents.readers.text import decode_whole
from defext_allennlp.documents.source import Source

# The parser drops whatever lies deeper than its limit.
DEEPEST = 100
# Fenced prose is parsed again, so each fence counts for this many levels.
_FENCE_DEPTH = 10

# A rule on the first line opens front matter only if a key follows it.
_FRONT_MATTER = re.compile(
    r"(?:---|\+\+\+)[ \t]*\n(?:#.*\n|\n)*[\w-]+ ?[:=](?:.*\n)+?(?:---|\+\+\+|\.\.\.)[ \t]*$", re.M
)
_TITLE = re.compile(r"^title ?[:=] *[\"']?(.*?)[\"']?$", re.M)
# The fences of ":::" containers, the labels of GitHub's alerts, and headings' "{#id}".
_DECORATION = re.compile(r"^[ \t]*:::.*|(?<=^> )\[!\w+\][+-]?| \{[#.:][^{}\n]*\}$", re.M)
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)(?:\s[^<>]*)?/?>")
_NEED_NO_END = VOID_TAGS | {"p", "li", "dt", "dd", "tr", "td", "th"}
# These swallow all that follows them, if they are left open.
_RAW = frozenset("title script style textarea template select noscript iframe xmp".split())
_PROSE_DIRECTIVE = re.compile(r"\{(?!code|literal|eval|raw|toctree|math|mermaid|bibliography)")

_INLINE: dict[str, tuple[str, Callable[[re.Match[str]], str]]] = {
    "wiki_link": (
        r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]|\n]{1,200})\]\](?!\()",
        lambda m: escape(m[1]),
    ),
    "bracketed_math": (
        r"\\\((?=[^)\n]{0,300}[\\^_=]\S).{1,500}?\\\)",
        lambda m: f"<code>{escape(m[0])}</code>",
    ),
    "raised": (r"\^([+−-]?\w{1,20})\^(?!\w)", lambda m: f"<sup>{m[1]}</sup>"),
    "lowered": (r"(?<=[^\W\d])~(\w{1,20})~(?!~)", lambda m: f"<sub>{m[1]}</sub>"),
    "comment": (r"%%[^%]{1,2000}%%", lambda m: ""),
}


def read_markdown(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    text, title = re.sub(r"\r\n?", "\n", decode_whole(data, encoding)), None
    if front := _FRONT_MATTER.match(text):
        title = _TITLE.search(front[0])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    builder = Builder()
    page = _to_html(_parser(), _DECORATION.sub("", without_shortcodes(text)), 1, 0)
    add_page(builder, f"<h1>{escape(title[1])}</h1>{page}" if title else page)
    yield builder.source(name)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": DEEPEST + 5})
    parser.use(admon_plugin).use(deflist_plugin).use(footnote_plugin)
    # Not "$5 and $10".
    strict = {"allow_space": False, "allow_digits": False, "allow_blank_lines": False}
    parser.use(dollarmath_plugin, **strict, double_inline=True)
    for name, (pattern, render) in _INLINE.items():
        parser.inline.ruler.before("escape", name, _inline_rule(re.compile(pattern), render))
    for name in ("math_inline", "math_inline_double", "math_block", "math_block_label"):
        parser.add_render_rule(name, _as_written)
    parser.add_render_rule("own_html", lambda _, tokens, index, *__: tokens[index].content)
    return parser


def _inline_rule(
    pattern: re.Pattern[str], render: Callable[[re.Match[str]], str]
) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, is_silent: bool) -> bool:
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not is_silent:
                state.push("own_html", "", 0).content = render(match)
            state.pos = match.end()
        return bool(match)

    return rule


def _as_written(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    token = tokens[index]
    math = f"<code>{token.markup}{escape(token.content.strip())}{token.markup}</code>"
    return f"<p>{math}</p>" if token.block else math


def _to_html(parser: MarkdownIt, text: str, first_line: int, depth: int) -> str:
    notes: dict[str, Any] = {}
    tokens = parser.parse(text, notes)
    closed = _closed_in(text)
    closed_inline = closed - _RAW
    for token in tokens:
        line = first_line + (token.map or [0])[0]
        if depth + token.level >= DEEPEST:
            raise InputError(f"line {line} is nested too deeply.")
        if token.map and token.nesting == 1:
            token.attrSet(LINE_ATTRIBUTE, line)
        if token.type == "html_block":
            token.content = _with_placeholders(token.content, closed)
        elif token.type in ("code_block", "fence"):
            prose, line = _prose_in(token), line + bool(token.markup)
            token.type = "own_html"
            token.content = prose and _to_html(parser, prose, line, depth + _FENCE_DEPTH)
        elif token.children:
            _mend_paragraph(token.children, closed_inline)
    return parser.renderer.render(tokens, parser.options, notes)


def _prose_in(code: Token) -> str:
    language = code.info.strip()
    if _PROSE_DIRECTIVE.match(language):
        return code.content
    if language == "math":
        return f"$${code.content}$$"
    prose = prose_of(code.content) if language in ("", "text", "txt", "plain") else ""
    return re.sub(r"(?m)^[ \t]+", "", prose)


def _closed_in(text: str) -> set[str]:
    return {tag[2] for tag in _TAG.finditer(text) if tag[1]}


def _with_placeholders(html: str, closed: set[str]) -> str:
    """A tag that is never closed, such as <Customer Name>, is text."""

    def shown(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        is_markup = tag[2] in closed or (name in _NEED_NO_END and not tag[2].istitle())
        return tag[0] if is_markup or tag[0].endswith("/>") or '="' in tag[0] else escape(tag[0])

    return _TAG.sub(shown, html)


def _mend_paragraph(tokens: Sequence[Token], closed: set[str]) -> None:
    """Keeps placeholders, and the line ends that set off list items or glossary entries."""
    lines: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "html_inline":
            token.content = _with_placeholders(token.content, closed)
        if token.type == "softbreak":
            lines.append([])
        if token.type != "text" or token.content:
            lines[-1].append(token)
    texts = ["".join(token.content for token in line) for line in lines]
    are_titled = list(map(has_run_in_title, texts))
    is_titled_list = sum(are_titled) >= max(2, len(lines) / 2)
    first = [token.type for token in lines[0]]
    has_title = first == ["strong_open", "text", "strong_close"]
    for count, line in enumerate(lines[1:], 1):
        above, below = texts[count - 1], texts[count]
        if (
            (is_titled_list and are_titled[count])
            or (has_title and count == 1 and below[:1].isupper())
            or (marker_at(below) and (leads_on(above) or above.endswith(".")))
        ):
            line[0].type, line[0].content = "own_html", "<br><br>"
