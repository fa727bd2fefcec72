"""LaTeX source as tokens that remember how they were written."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Keys of tokens that do not stand for themselves.
SPACE, PARAGRAPH_END = " ", r"\par"
SIGN, VERBATIM, VERBATIM_BLOCK = "<sign>", "<verbatim>", "<verbatim block>"


class Token(NamedTuple):
    # A command with its backslash, all of "\begin{name}", a run of words, or a sign.
    key: str
    # As written. A command's includes the space that TeX skips after it.
    text: str
    # In the document's own file. Other tokens have 0.
    line: int = 0
    # It means what LaTeX means by it, even if the author has since redefined its name.
    is_primitive: bool = False

    @property
    def is_command(self) -> bool:
        return self.key.startswith("\\")


Tokens = list[Token]

_LINE_END = r"(?:\n[ \t]*+(?!\n))?"
_TOKEN = re.compile(
    rf"(?P<comment>%[^\n]*{_LINE_END})"
    r"|(?P<paragraph>[ \t]*+\n[ \t]*+\n\s*)|(?P<space>\s+)"
    r"|\\(?:verb\*?|lstinline(?:\[[^]\n]{0,200}\])?)(?P<fence>[^\w\s{*])"
    r"(?P<verbatim>[^\n]{0,1000}?)(?P=fence)"
    r"|\\(?P<link>url|href)\{(?P<address>(?:[^{}\\#\n]|#(?!\d)){1,2000})\}"
    r"|\\(?P<edge>begin|end)[ \t]*+\{(?P<environment>[\w*@: -]{1,80})\}"
    rf"|(?P<command>\\@*+[a-zA-Z][a-zA-Z@]*+)[ \t]*+{_LINE_END}"
    r"|\\.|[^\W_]{1,100}(?: [^\W_]{1,100}){0,20}|#[#1-9]|---?|``|''|\$\$|.",
    re.DOTALL,
)
_NOT_TEX = re.compile(r"comment|filecontents\*?|lstlisting|minted|[BL]?[Vv]erbatim\*?")


def tokenize(source: str, *, count_lines: bool = False) -> Tokens:
    return list(_tokens(re.sub(r"\r\n?", "\n", source), int(count_lines)))


def _tokens(source: str, line: int) -> Iterator[Token]:
    place, unclosed = 0, set()
    while match := _TOKEN.match(source, place):
        text, end, name = match[0], match.end(), match["environment"]
        if match["edge"] == "begin" and _NOT_TEX.fullmatch(name) and name not in unclosed:
            if (close := source.find(rf"\end{{{name}}}", end)) < 0:
                unclosed.add(name)
                continue
            if "erbatim" in name:
                yield Token(VERBATIM_BLOCK, source[end:close], line)
            elif name != "comment":
                yield Token(PARAGRAPH_END, "\n\n", line)
            end = close + len(rf"\end{{{name}}}")
        elif name:
            yield Token(rf"\{match['edge']}{{{name}}}", text, line)
        elif match["fence"] or match["link"] == "url":
            yield Token(VERBATIM, match["address"] or match["verbatim"], line)
        elif match["paragraph"] or match["space"]:
            yield Token(PARAGRAPH_END if match["paragraph"] else SPACE, text, line)
        elif not (match["comment"] or match["link"]):
            yield Token(match["command"] or text, text, line)
        if line:
            line += source.count("\n", place, end)
        place = end


def as_written(tokens: Iterable[Token]) -> str:
    parts = [""]
    for token in tokens:
        # A comment or a macro's edge may have been all that ended a command's name.
        is_run_on = token.text[:1].isalpha() and re.fullmatch(r"\\[a-zA-Z]+", parts[-1])
        parts.append(" " + token.text if is_run_on else token.text)
    return "".join(parts).strip()


def nesting(token: Token) -> int:
    """1 if it opens a group or an environment, and -1 if it closes one."""
    if token.key == "{" or token.key.startswith(r"\begin{"):
        return 1
    return -1 if token.key == "}" or token.key.startswith(r"\end{") else 0


def split(tokens: Tokens, *separators: str) -> list[Tokens]:
    """At the separators that are outside groups and environments."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += nesting(token)
        if depth <= 0 and token.key in separators:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def settings(tokens: Tokens) -> dict[str, Tokens]:
    """The values in `name={tarn}, plural=tarns`, by key."""
    found = {}
    for setting in split(tokens, ","):
        key = split(setting, "=")[0]
        found[as_written(key)] = setting[len(key) + 1 :]
    return found
