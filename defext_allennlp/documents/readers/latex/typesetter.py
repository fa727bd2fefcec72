"""Turns expanded tokens into blocks: the text, its styles, and the groups that it lies in."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Optional

from defext_allennlp.documents.blocks import BOLD, CODE, ITALIC
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.prose import prose_of
from defext_allennlp.documents.readers.latex.expansion import Expander
from defext_allennlp.documents.readers.latex.tokens import (
    PARAGRAPH_END,
    SPACE,
    VERBATIM,
    VERBATIM_BLOCK,
    Token,
    Tokens,
)

# TeX's own limit.
_MAX_GROUPS = 255

_STYLES = {r"\itshape": ITALIC, r"\bfseries": BOLD, r"\ttfamily": CODE}
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "'": "’"}
_ACCENTS = dict(
    zip(
        ["\\" + name for name in "`'^~=u.\"rHvdckb"],
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
# It prints nothing, and takes the space before it along. One that is a sentence's subject stays.
CITATION = re.compile(r"\\(?![cC]itet$|[tT]extcite$|citeauthor$)\w{0,12}[cC]ite\w{0,12}")

Handler = Callable[[Token], None]


@dataclass
class Group:
    """A pair of braces or an environment. It begins with the settings of the one around it."""

    # The key of the token that ends it.
    end: str
    labels: tuple[str, ...] = ()
    # What a label here refers to, as a name and a number, where that is known.
    numbered: Optional[tuple[str, str]] = None
    begin_item: Optional[Callable[[], None]] = None
    in_definition: bool = False
    on_end: ExitStack = field(default_factory=ExitStack)


class Typesetter:
    def __init__(self, expander: Expander) -> None:
        self.expander, self.stream = expander, expander.stream
        self.builder = Builder()
        # By key. `fallback` gets the commands that have none.
        self.handlers: dict[str, Handler] = {}
        self.fallback: Handler = lambda token: None
        self.is_in_sentence = self.is_after_space = False
        self._groups = [Group("")]
        self._postponed: list[Callable[[], None]] = []

    @property
    def group(self) -> Group:
        return self._groups[-1]

    def handle(self, handlers: Mapping[str, Handler]) -> None:
        """Each key has one or more names, without their backslashes."""
        for names, handler in handlers.items():
            self.handlers.update({"\\" + name: handler for name in names.split()})

    def run(self) -> None:
        while token := self.stream.next():
            if not token.is_command:
                self._set_text(token)
            elif not self.expander.expand(token):
                self._obey(token)
        self._close_to(1)

    def set(self, tokens: Tokens, *labels: str) -> None:
        """Nothing in the tokens can reach beyond them, for an argument or to end a group."""
        outer = self._groups
        labels = (*self.group.labels, *labels)
        self._groups = [Group("", labels, in_definition=self.group.in_definition)]
        try:
            with self.stream.only(tokens):
                self.run()
        finally:
            self._close_to(1)
            self._groups = outer

    @contextmanager
    def aside(self) -> Iterator[Builder]:
        """What is set inside goes to a builder of its own."""
        outer, self.builder = (self.builder, self.is_in_sentence), Builder()
        try:
            yield self.builder
        finally:
            self.builder, self.is_in_sentence = outer

    def plain(self, tokens: Tokens) -> str:
        with self.aside() as builder:
            self.set(tokens)
        return builder.source(None).text

    def add(self, text: str, *labels: str) -> None:
        self.builder.line = self.stream.line
        self.builder.add(text, *self.group.labels, *labels)
        self.is_after_space = text.isspace()
        if text.strip():
            self.is_in_sentence = not text.endswith((".", "?", "!"))

    def end_paragraph(self) -> None:
        self.builder.begin()
        self.is_in_sentence = False

    def postpone(self, action: Callable[[], None]) -> None:
        """To the end of the section, so that it interrupts no sentence."""
        line = self.stream.line

        def at_its_line() -> None:
            later, self.stream.line = self.stream.line, line
            self.end_paragraph()
            action()
            self.end_paragraph()
            self.stream.line = later

        self._postponed.append(at_its_line)

    def end_section(self) -> None:
        while self._postponed:
            waiting, self._postponed = self._postponed, []
            for action in waiting:
                action()

    def open(self, end: str) -> Group:
        if len(self._groups) > _MAX_GROUPS:
            raise self.stream.error("it is nested too deeply")
        self._groups.append(replace(self.group, end=end, on_end=ExitStack()))
        self.group.on_end.enter_context(self.expander.macros.group())
        return self.group

    def _close(self, end: str) -> None:
        """An environment's end closes stray braces. A stray brace closes no environment."""
        for index in range(len(self._groups) - 1, 0, -1):
            if self._groups[index].end == end:
                self._close_to(index)
            if len(self._groups) == index or end == "}":
                return

    def _close_to(self, count: int) -> None:
        while len(self._groups) > count:
            self._groups.pop().on_end.close()

    def _set_text(self, token: Token) -> None:
        key = token.key
        if key == "{":
            self.open("}")
        elif key == "}":
            self._close(key)
        elif key in self.handlers:
            self.handlers[key](token)
        elif key in (SPACE, "~"):
            if not CITATION.fullmatch(self.stream.peek()):
                self.add(" ")
        elif key == VERBATIM:
            self.add(token.text, CODE)
        elif key == VERBATIM_BLOCK:
            self.builder.add_plain(prose_of(token.text))
        else:
            self.add(token.text if CODE in self.group.labels else _LIGATURES.get(key, token.text))

    def _obey(self, token: Token) -> None:
        key = token.key
        if key in self.handlers:
            self.handlers[key](token)
        elif key == PARAGRAPH_END:
            self.end_paragraph()
        elif key.startswith(r"\end{"):
            self._close(key)
        elif key in _STYLES:
            # Where a whole definition is slanted, its term is emphasised once more.
            is_twice = self.group.in_definition and _STYLES[key] == ITALIC in self.group.labels
            self.group.labels = tuple(
                sorted({*self.group.labels, BOLD if is_twice else _STYLES[key]})
            )
        elif key == r"\normalfont":
            self.group.labels = ()
        elif key in _ACCENTS:
            letters = self.plain(self.stream.argument()).replace("ı", "i")
            accented = letters[:1] + _ACCENTS[key] + letters[1:] if letters else key[1]
            self.add(unicodedata.normalize("NFC", accented))
        elif not key[1:2].isalpha() and not key.startswith(r"\@"):
            self.add(key[1:])
        else:
            self.fallback(token)
