"""A parsed document as blocks."""

import re
from collections.abc import Iterable
from html.entities import html5

from docutils import nodes

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import (
    BOLD,
    CODE,
    DEFINED,
    DEFINITION,
    HEADING,
    ITALIC,
    ITEM,
    TERM,
)
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.notation import BULLET, numeral
from defext_allennlp.documents.prose import prose_of
from defext_allennlp.documents.readers.rst import roles
from defext_allennlp.documents.readers.rst.directives import Definition, Glossary, Setting
from defext_allennlp.documents.readers.rst.parsing import Role

_LEFT_OUT = (
    nodes.comment,
    nodes.substitution_definition,
    nodes.citation,
    nodes.label,
    nodes.doctest_block,
)
_NOTE_MARKS = (nodes.footnote_reference, nodes.citation_reference)
_STYLES = {nodes.emphasis: (ITALIC,), nodes.strong: (BOLD,), nodes.literal: (CODE,)}
_NUMERALS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_ABOUT_THE_FILE = frozenset(
    "author authors organization address contact version revision status date copyright "
    "tocdepth".split()
)
_RULE = re.compile(r"^[^\w\n]+$|\|", re.MULTILINE)
_ERROR = 3
_RUBRIC_LEVEL = 6
# Substitutions may print this many pieces of text, and so many more for each character of the file.
_ALLOWANCE, _ALLOWANCE_PER_CHARACTER = 200_000, 10


class Walker:
    def __init__(self, document: nodes.document, size: int) -> None:
        self.builder = Builder()
        self._document = document
        self._titles = _titles(document)
        # Each role that the document declares, and the one that it is based on.
        self._roles = {"": "title-reference"}
        self._substituting: list[str] = []
        self._allowance = _ALLOWANCE + _ALLOWANCE_PER_CHARACTER * size

    def walk(self, children: Iterable[nodes.Node], level: int = 0) -> None:
        for node in children:
            # An included file's text counts as being where the document's own left off.
            if node.line and node.source == "" and isinstance(node, (nodes.TextElement)):
                self.builder.line = node.line - isinstance(node, nodes.title)
            if not isinstance(node, _LEFT_OUT):
                self._block(node, level)

    def _block(self, node: nodes.Element, level: int) -> None:
        builder = self.builder
        if isinstance(node, (nodes.title, nodes.rubric)):
            builder.begin(HEADING, level=level if isinstance(node, nodes.title) else _RUBRIC_LEVEL)
            self._inline(node)
            builder.begin()
        elif isinstance(node, (nodes.paragraph, nodes.attribution)):
            builder.begin()
            self._inline(node)
        elif isinstance(node, nodes.math_block):
            # It goes on with the sentence above.
            builder.add(f" $${node.astext().strip()}$$", CODE)
        elif isinstance(node, nodes.literal_block):
            builder.add_plain(prose_of(node.astext()))
        elif isinstance(node, nodes.line_block):
            builder.begin()
            self._lines(node)
        elif isinstance(node, (nodes.bullet_list, nodes.enumerated_list)):
            for number, item in enumerate(node.children, node.get("start", 1)):
                with builder.holding(ITEM, marker=_marker(node, number)):
                    self.walk(item.children)
        elif isinstance(node, nodes.definition_list_item):
            self._terms(node)
        elif isinstance(node, Definition):
            with builder.holding(DEFINITION):
                self.walk(node.children)
        elif isinstance(node, (nodes.field, nodes.option_list_item)):
            self._field(*node.children)
        elif isinstance(node, nodes.row):
            with builder.row(is_header=isinstance(node.parent, nodes.thead)):
                for entry in node.children:
                    with builder.cell():
                        self.walk(entry.children)
        elif isinstance(node, nodes.system_message):
            self._salvage(node)
        elif isinstance(node, Setting):
            self._declare_role(node)
        else:
            self.walk(node.children, level + isinstance(node, nodes.section))

    def _lines(self, block: nodes.Element) -> None:
        for line in block.findall(nodes.line):
            self._inline(line)
            self.builder.wrap()
            if not line.children:
                self.builder.begin()

    def _terms(self, item: nodes.Element) -> None:
        for node in item.children:
            if isinstance(node, nodes.term):
                if node.line and node.source == "":
                    self.builder.line = node.line
                self.builder.begin(TERM)
                self._inline(node, *[DEFINED] * isinstance(item.parent, Glossary))
        classifiers = [node.astext() for node in item if isinstance(node, nodes.classifier)]
        with self.builder.deeper():
            for description in item.children[-1:]:
                if isinstance(description, nodes.definition):
                    self._after(f"({', '.join(classifiers)})" * bool(classifiers), description)

    def _field(self, name: nodes.Element, body: nodes.Element) -> None:
        if body.children and name.astext().lower() not in _ABOUT_THE_FILE:
            self._after(name.astext() + ":", body)

    def _after(self, words: str, body: nodes.Element) -> None:
        """The body, with these words at the start of its first paragraph."""
        if words and body.children and isinstance(body[0], nodes.paragraph):
            body[0].insert(0, nodes.Text(words + " "))
        elif words:
            body.insert(0, nodes.paragraph("", words))
        self.walk(body.children)

    def _salvage(self, message: nodes.Element) -> None:
        """docutils puts a table or a title that it cannot parse into its error message."""
        for block in message.children if message["level"] >= _ERROR else ():
            if isinstance(block, nodes.literal_block) and not block.astext().startswith(".. "):
                self.builder.add_plain(_RULE.sub(" ", block.astext()))

    def _declare_role(self, setting: nodes.Element) -> None:
        name, _, base = setting["argument"].lower().rstrip(")").partition("(")
        if setting["name"] == "default-role":
            self._roles[""] = self._roles.get(name, name) if name else "title-reference"
        elif unprinted := list(filter(roles.is_unprinted, setting["style"].split())):
            self._roles[name] = unprinted[0]
        elif base:
            self._roles[name.strip()] = self._roles.get(base, base)

    def _inline(self, parent: nodes.Element, *labels: str) -> None:
        children = parent.children
        for index, node in enumerate(children, 1):
            if self._substituting:
                self._spend(1 + len(node) * isinstance(node, nodes.Text))
            if isinstance(node, nodes.Text):
                is_noted = index < len(children) and isinstance(children[index], _NOTE_MARKS)
                self.builder.add(node.astext().rstrip() if is_noted else node.astext(), *labels)
            elif isinstance(node, Role):
                name = self._roles.get(node["name"], node["name"])
                text, own = roles.printed(name, node.astext(), node["raw"], self._titles)
                self._spend(len(text) * bool(self._substituting))
                self.builder.add(text, *labels, *own)
            elif isinstance(node, nodes.substitution_reference):
                self._substitute(node["refname"], *labels)
            elif not isinstance(node, _NOTE_MARKS):
                self._inline(node, *labels, *_STYLES.get(type(node), ()))

    def _spend(self, amount: int) -> None:
        self._allowance -= amount
        if self._allowance < 0:
            raise InputError("its substitutions expand to too much text.")

    def _substitute(self, name: str, *labels: str) -> None:
        defined = self._document.substitution_defs
        name = (
            name if name in defined else self._document.substitution_names.get(name.lower(), name)
        )
        if name in self._substituting:
            raise InputError(f"the substitution |{name}| refers to itself.")
        if name not in defined:
            # docutils' standard files, such as <isonum.txt>, name signs as HTML does.
            self.builder.add(html5.get(name + ";", f"|{name}|"), *labels)
            return
        self._substituting.append(name)
        self._inline(defined[name], *labels)
        self._substituting.pop()


def _marker(items: nodes.Element, number: int) -> str:
    if isinstance(items, nodes.bullet_list):
        return BULLET
    return (
        items["prefix"] + numeral(number, _NUMERALS.get(items["enumtype"], "1")) + items["suffix"]
    )


def _titles(document: nodes.document) -> dict[str, str]:
    titles: dict[str, str] = {}
    waiting: list[str] = []
    for node in document.findall(nodes.TextElement):
        if isinstance(node, nodes.target):
            waiting += node["names"]
        else:
            if isinstance(node, nodes.title):
                titles.update(dict.fromkeys(waiting, node.astext()))
            waiting = []
    return titles
