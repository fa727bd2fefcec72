"""What each directive holds. One that is not known here is taken to hold prose."""

import csv
import re
from pathlib import Path
from typing import Any, NamedTuple, Optional

from docutils import nodes
from docutils.parsers.rst.directives import unicode_code
from docutils.statemachine import StringList, string2lines

from defext_allennlp.documents.readers.included import Folder

_NOT_PROSE = frozenset(
    "code code-block sourcecode literalinclude highlight doctest testcode testoutput testsetup "
    "testcleanup ipython jupyter-execute code-cell plot graphviz digraph graph mermaid uml tikz "
    "productionlist raw image meta title header footer contents toctree index sectnum todo "
    "section-numbering target-notes bibliography autosummary tabularcolumns currentmodule program "
    "sectionauthor moduleauthor codeauthor date".split()
)
# Their first lines are a path, a class or a condition.
_WITH_SETTING = frozenset(
    "figure container class rst-class cssclass only ifconfig module automodule grid".split()
)
# Their first lines are code.
_SIGNATURE = re.compile(
    r"(?:py|c|cpp|js|rst|std|http):.*|auto\w+|function|\w*method|attribute|property|data|exception"
    r"|decorator|option|cmdoption|envvar|describe|object|confval"
)
_OPTION = re.compile(r":([\w -]+):(?: +(.*)|$)")


class Glossary(nodes.definition_list):
    """Several terms may share an item."""


class Definition(nodes.General, nodes.Element):
    """Its first child is its caption."""


class Setting(nodes.Invisible, nodes.Element):
    """A directive, by `name`, that changes how later text is read."""


class _Parts(NamedTuple):
    argument: StringList
    options: dict[str, str]
    content: StringList

    @property
    def words(self) -> str:
        return " ".join(" ".join(self.argument).split())


def _parts(lines: StringList) -> _Parts:
    blank = next((index for index in range(1, len(lines)) if not lines[index]), len(lines))
    first = next((index for index in range(blank) if _OPTION.match(lines[index])), blank)
    options: dict[str, str] = {}
    name = ""
    for line in lines[first:blank]:
        if option := _OPTION.match(line):
            name, options[option[1]] = option[1], option[2] or ""
        else:
            options[name] += " " + line.strip()
    return _Parts(lines[:first], options, lines[blank:])


class Directives:
    def __init__(self, folder: Folder, encoding: Optional[str]) -> None:
        self._folder, self._encoding = folder, encoding
        # By the name that an included file's lines go under: it, and the files that it lies in.
        self._inside: dict[str, tuple[Path, ...]] = {}

    def __call__(self, state: Any, name: str, lines: StringList) -> list[nodes.Node]:
        parts = _parts(lines)
        if isinstance(state.parent, nodes.substitution_definition):
            return [_substitute(state, name, parts)]
        if name in _NOT_PROSE:
            return []
        if name in ("role", "default-role"):
            return [Setting(name=name, argument=parts.words, style=parts.options.get("class", ""))]
        if name == "include":
            return self._include(state, parts, lines.source(0))
        if name == "math":
            return [nodes.math_block("", " ".join([*parts.argument, *parts.content]))]
        if name == "rubric":
            return [nodes.rubric("", "", *_inline(state, parts.words))]
        if name == "glossary":
            return [_glossary(state, parts.argument + parts.content)]
        if name in ("list-table", "csv-table"):
            is_list = name == "list-table"
            rows = _list_rows(state, parts) if is_list else self._csv_rows(state, parts, lines)
            return [_parsed(state, parts.argument), _table(rows, parts.options)]
        return _prose(state, name, parts)

    def _read(self, name: str, options: dict[str, str], source: str) -> tuple[str, Optional[Path]]:
        inside = self._inside.get(source, ())
        # As in Sphinx, a path that begins with a slash is taken from the top of the documents.
        beside = inside[-1] if inside and not name.startswith("/") else None
        if not (path := self._folder.find(name.lstrip("/"), beside=beside)):
            self._folder.missing[name] = None
            return "", None
        return self._folder.read(path, options.get("encoding", self._encoding), inside), path

    def _include(self, state: Any, parts: _Parts, source: str) -> list[nodes.Node]:
        if re.fullmatch("<.*>", parts.words) or parts.options.keys() & {"literal", "code"}:
            return []
        text, path = self._read(parts.words, parts.options, source)
        if path:
            clipped = _clipped(text, parts.options)
            if clipped == text:
                self._folder.parts.add(path)
            name = f"{path} ({len(self._inside)})"
            self._inside[name] = (*self._inside.get(source, ()), path)
            lines = string2lines(clipped, convert_whitespace=True)
            state.state_machine.insert_input(lines, name)
        return []

    def _csv_rows(self, state: Any, parts: _Parts, lines: StringList) -> list[list[nodes.Node]]:
        options, text = parts.options, "\n".join(parts.content)
        if "file" in options:
            text, _ = self._read(options["file"], options, lines.source(0))
        elif "url" in options:
            self._folder.missing[options["url"]] = None
        delimiter = options.get("delim", ",")
        delimiter = {"tab": "\t", "space": " "}.get(delimiter) or _character(delimiter)[:1]
        delimiter = delimiter if delimiter not in '"\r\n' else ","
        rows = [
            *csv.reader([options.get("header", "")], skipinitialspace=True),
            *csv.reader(text.splitlines(True), delimiter=delimiter, skipinitialspace=True),
        ]
        source = lines.source(0)
        return [
            [_parsed(state, StringList(cell.splitlines(), source + " ")) for cell in row]
            for row in rows
            if row
        ]


def _clipped(text: str, options: dict[str, str]) -> str:
    first, last = (
        int(value) if re.fullmatch(r"-?\d{1,9}", value := options.get(key, "")) else None
        for key in ("start-line", "end-line")
    )
    text = "".join(text.splitlines(True)[first:last])
    if after := options.get("start-after"):
        text = text.partition(after)[2]
    return text.partition(before)[0] if (before := options.get("end-before")) else text


def _inline(state: Any, text: str) -> list[nodes.Node]:
    return state.inline_text(text, state.state_machine.abs_line_number())[0]


def _parsed(state: Any, lines: StringList) -> nodes.Element:
    node = nodes.container()
    if any(lines):
        lines.disconnect()
        state.nested_parse(lines, 0, node)
    return node


def _substitute(state: Any, name: str, parts: _Parts) -> nodes.Node:
    if name == "replace":
        return nodes.inline(
            "", "", *_inline(state, " ".join([parts.words, *parts.content]).strip())
        )
    codes = parts.words.partition(" .. ")[0].split() if name == "unicode" else []
    return nodes.inline("", "".join(map(_character, codes)))


def _character(code: str) -> str:
    """A code such as "U+2122" gives its character. Anything else stands for itself."""
    try:
        return unicode_code(code).encode().decode()
    except ValueError:
        return code


def _prose(state: Any, name: str, parts: _Parts) -> list[nodes.Node]:
    content = _parsed(state, parts.content)
    if name in _WITH_SETTING:
        return [content]
    if _SIGNATURE.fullmatch(name):
        return [nodes.paragraph("", "", nodes.literal("", parts.words)), content]
    is_titled = name in ("admonition", "topic") and re.match(r"Definition\b", parts.words)
    if is_titled or (name.rpartition(":")[2] == "definition" and content.children):
        title = f"Definition ({parts.words})" if parts.words else "Definition"
        caption = nodes.paragraph("", "", *_inline(state, parts.words if is_titled else title))
        return [Definition("", caption, content)]
    return [_parsed(state, parts.argument), content]


def _glossary(state: Any, lines: StringList) -> Glossary:
    """Terms are at the margin, and their description is indented below them."""
    glossary, index = Glossary(), 0
    item = nodes.definition_list_item()
    while index < len(lines):
        line = lines[index]
        description = lines.get_indented(index + 1)[0] if line else []
        if line and not line.startswith(".. "):
            # What follows " : " only files the term in the index.
            term = nodes.term("", "", *_inline(state, line.partition(" : ")[0].strip()))
            term.source, term.line = lines.source(index), lines.offset(index) + 1
            item += term
            if any(description):
                item += nodes.definition("", _parsed(state, description[:]))
                glossary += item
                item = nodes.definition_list_item()
        index += 1 + len(description)
    glossary += item
    return glossary


def _list_rows(state: Any, parts: _Parts) -> list[list[nodes.Node]]:
    rows = []
    for child in _parsed(state, parts.content).children:
        for row in (
            child.children if isinstance(child, nodes.bullet_list) else [nodes.Element("", child)]
        ):
            is_cells = len(row) == 1 and isinstance(row[0], nodes.bullet_list)
            cells = row[0].children if is_cells else [row]
            rows.append([nodes.container("", *cell.children) for cell in cells])
    return rows


def _table(rows: list[list[nodes.Node]], options: dict[str, str]) -> nodes.table:
    count = options.get("header-rows", "")
    headers = ("header" in options) + (int(count[:9]) if count.isdecimal() else 0)
    built = [nodes.row("", *(nodes.entry("", cell) for cell in row)) for row in rows]
    return nodes.table("", nodes.thead("", *built[:headers]), nodes.tbody("", *built[headers:]))
