"""Definitions, theorems and the like, under the names that their author gives them."""

import re
from typing import NamedTuple

from defext_allennlp.documents.blocks import DEFINITION
from defext_allennlp.documents.readers.latex.numbering import Numbering
from defext_allennlp.documents.readers.latex.tokens import Token, Tokens, as_written, settings
from defext_allennlp.documents.readers.latex.typesetter import Typesetter

_DEFINITION_TITLE = re.compile(r"\b(?:definitions?|defn?|terminology)\b", re.I)


class _Kind(NamedTuple):
    title: Tokens
    # Empty if it has no number.
    counter: str = ""
    # tcolorbox's take a title and a label, both in braces.
    is_box: bool = False


class Theorems:
    def __init__(self, page: Typesetter, numbering: Numbering) -> None:
        self._page, self._stream, self._numbering = page, page.stream, numbering
        self._kinds: dict[str, _Kind] = {}
        self._aliases: dict[str, str] = {}
        page.handle(
            {
                "newtheorem spnewtheorem newmdtheoremenv newtcbtheorem": self._new,
                "declaretheorem": self._declare,
                "newaliascnt": self._alias,
            }
        )

    def _new(self, token: Token) -> None:
        stream, is_box = self._stream, token.key == r"\newtcbtheorem"
        is_starred, _ = stream.accept("*"), stream.optional()
        name, shared = as_written(stream.argument()), as_written(stream.optional() or [])
        title, within = stream.argument(), as_written(stream.optional() or [])
        for _ in range(2 * (is_box or token.key == r"\spnewtheorem")):
            stream.argument()
        counter = "" if is_starred or is_box else shared or name
        self._add(name, _Kind(title, counter, is_box), within)

    def _declare(self, token: Token) -> None:
        stream = self._stream
        before, name, after = stream.optional(), as_written(stream.argument()), stream.optional()
        given = settings(before or after or [])

        def first(*keys: str) -> Tokens:
            return next((given[key] for key in keys if key in given), [])

        title = first("name", "title", "heading") or [Token(name, name.title())]
        shared = as_written(first("sibling", "numberlike", "sharenumber"))
        counter = "" if "numbered" in given else shared or name
        self._add(
            name, _Kind(title, counter), as_written(first("numberwithin", "within", "parent"))
        )

    def _alias(self, token: Token) -> None:
        alias, counter = as_written(self._stream.argument()), as_written(self._stream.argument())
        self._aliases[alias] = counter

    def _add(self, name: str, kind: _Kind, within: str) -> None:
        counter = self._aliases.get(kind.counter, kind.counter)
        self._kinds[name] = kind._replace(counter=counter)
        self._page.handlers[rf"\begin{{{name}}}"] = lambda token: self.begin(name)
        if counter == name:
            self._numbering.declare(name, within, shows_both=True)

    def begin(self, name: str) -> None:
        page, stream = self._page, self._stream
        kind = self._kinds.get(name) or _Kind([Token("Definition", "Definition")])
        own_title = stream.optional()
        if kind.is_box:
            own_title, _ = stream.argument(), stream.argument()
        title = page.plain(kind.title)
        number = self._numbering.next_number(kind.counter) if kind.counter else ""
        page.end_paragraph()
        group = page.open(rf"\end{{{name}}}")
        group.numbered = (title, number) if number else None
        group.in_definition = bool(_DEFINITION_TITLE.search(title))
        group.on_end.callback(page.end_paragraph)
        if group.in_definition:
            group.on_end.enter_context(page.builder.holding(DEFINITION))
        page.add(f"{title} {number}")
        if own_title and page.plain(own_title):
            page.add(" (")
            page.set(own_title)
            page.add(")")
        page.end_paragraph()
