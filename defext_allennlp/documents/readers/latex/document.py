"""One reading of a document, with what to do about commands that nothing here defines."""

import re
from contextlib import suppress
from functools import partial

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import CODE, DEFINED, ITALIC
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.notation import subscript, superscript
from defext_allennlp.documents.readers.latex import tables
from defext_allennlp.documents.readers.latex.expansion import BEGIN_DOCUMENT, END_DOCUMENT, Expander
from defext_allennlp.documents.readers.latex.formulas import OWN_FORMULA, Formulas
from defext_allennlp.documents.readers.latex.glossaries import Entries, Glossaries
from defext_allennlp.documents.readers.latex.lists import Lists
from defext_allennlp.documents.readers.latex.macros import DEFINITION_NAME
from defext_allennlp.documents.readers.latex.numbering import SECTIONS, Labels, Numbering
from defext_allennlp.documents.readers.latex.theorems import Theorems
from defext_allennlp.documents.readers.latex.tokens import Token, Tokens, as_written, tokenize
from defext_allennlp.documents.readers.latex.typesetter import CITATION, Typesetter

_LIST = re.compile(r"(?!trivlist)\w*(?:item(?:ize)?|enum(?:erate)?|desc(?:ription)?|list)\*?")
_FLOAT = re.compile(r"(?:sideways)?(?:figure|table|algorithm|listing)\*?")
_NOT_PROSE = (
    "thebibliography theindex tikzpicture picture pspicture circuitikz forest xy asy algorithmic "
    "Shaded Highlighting alltt CCSXML"
).split()
_TYPE_STYLES = "em itshape slshape bfseries ttfamily small footnotesize large".split()
# The names that authors give their own macros, for when the file that defines them is missing.
_MARKS_TERM = re.compile(r"\\(?:text|new|key|em)?(?:d?emph|def(?:n|i|ine|ined|term)?|dfn|term)")
_UNPRINTED = re.compile(r"\\(?:\w*(?:label|todo)\w*|fixme|comment|st)", re.I)
_INDEXES = re.compile(r"\\\w*(?:index|idx)\w*", re.I)
_REFERENCE = re.compile(r"\\\w*ref")
_LONGEST_TERM = 8

_LENGTH = r"\s*(?:[-+]?[\d.]*\\[a-zA-Z@]+|[-+]?[\d.]+ ?(?:pt|em|ex|[cm]m|in|bp|pc|sp|fil+)?)"
_QUANTITY = re.compile(rf"=?{_LENGTH}(?: ?plus{_LENGTH})?(?: ?minus{_LENGTH})?")
_TAKE_QUANTITY = (
    "vskip hskip kern penalty parindent parskip baselineskip itemsep tabcolsep looseness"
)


class Reading:
    """`labels` and `entries` are filled in, and may hold what an earlier reading found."""

    def __init__(self, expander: Expander, labels: Labels, entries: Entries) -> None:
        self._page = page = Typesetter(expander)
        self._stream = page.stream
        self._numbering = Numbering(page, labels)
        self._glossaries = Glossaries(page, entries)
        self._theorems = Theorems(page, self._numbering)
        self._lists = Lists(page, self._numbering)
        self._formulas = Formulas(page)
        self._found = (labels, entries)
        self._not_prose = set(_NOT_PROSE)
        page.fallback = self._unknown
        page.handlers[BEGIN_DOCUMENT] = self._begin_document
        page.handlers[END_DOCUMENT] = lambda token: self._stream.end()
        page.handle(
            {
                "usepackage": self._use_packages,
                "footnote": self._footnote,
                "textsuperscript": lambda token: page.add(superscript(self._plain_argument())),
                "textsubscript": lambda token: page.add(subscript(self._plain_argument())),
                "MakeUppercase uppercase": lambda token: page.add(self._plain_argument().upper()),
                "MakeLowercase lowercase": lambda token: page.add(self._plain_argument().lower()),
                "xspace": self._space_before_word,
                "excludecomment lstnewenvironment DefineVerbatimEnvironment": self._exclude,
                "cmidrule": lambda token: tables.skip_partial_rule(page),
                _TAKE_QUANTITY: self._skip_quantity,
            }
        )

    def read(self) -> Builder:
        self._page.run()
        self._page.end_section()
        return self._page.builder

    @property
    def referred_ahead(self) -> bool:
        labels, entries = self._found
        return bool(
            self._numbering.unresolved & labels.keys()
            or self._glossaries.unresolved & entries.keys()
        )

    def _plain_argument(self) -> str:
        return self._page.plain(self._stream.argument())

    def _skip_quantity(self, token: Token) -> None:
        self._stream.take(_QUANTITY)

    def _space_before_word(self, token: Token) -> None:
        if self._stream.peek() not in [*".,;:!?)/'-}", "''", r"\footnote"]:
            self._page.add(" ")

    def _begin_document(self, token: Token) -> None:
        if not self._page.expander.has_begun:
            # A preamble prints nothing. Whatever came of it is a program that was misread.
            self._page.builder = Builder()
            self._page.group.labels = ()
            self._page.expander.has_begun = True
            self._page.end_section()

    def _use_packages(self, token: Token) -> None:
        self._stream.optional()
        for name in as_written(self._stream.argument()).split(","):
            # A style file is a program. What it defines before it loses us is still worth having.
            with suppress(InputError), self._page.aside():
                self._page.set(self._page.expander.package(name.strip()))

    def _exclude(self, token: Token) -> None:
        self._not_prose.add(as_written(self._stream.argument()))

    def _footnote(self, token: Token) -> None:
        self._stream.optional()
        self._page.postpone(partial(self._page.set, self._stream.argument()))

    def _unknown(self, token: Token) -> None:
        key = token.key
        section = next((name for name in reversed(SECTIONS[1:5]) if key.endswith(name)), None)
        if OWN_FORMULA.fullmatch(key):
            self._formulas.set(token)
        elif key.startswith(r"\begin{"):
            self._environment(key.removeprefix(r"\begin{")[:-1])
        elif self._stream.peek() == "=" and self._stream.take(_QUANTITY):
            pass
        elif self._stream.peek() not in ("{", "[", "*"):
            self._page.add(token.text, CODE)
        elif section:
            self._numbering.section(section, token)
        elif _REFERENCE.fullmatch(key):
            self._numbering.refer(token)
        else:
            with self._page.expander.macros.group():
                self._with_arguments(token)

    def _with_arguments(self, token: Token) -> None:
        page, stream = self._page, self._stream
        stream.accept("*")
        while stream.peek() == "[":
            stream.optional()
        arguments: list[Tokens] = []
        while stream.peek() == "{":
            arguments.append(stream.argument())
        if CITATION.fullmatch(token.key) or _UNPRINTED.fullmatch(token.key):
            return
        texts = [as_written(argument) for argument in arguments]
        if _INDEXES.fullmatch(token.key) and not self._stands_as_word(texts):
            return
        if not any(texts) or (len(texts) > 1 and not any(" " in text for text in texts)):
            page.add(token.key + "".join(f"{{{text}}}" for text in texts if text), CODE)
        elif len(texts) == 1 and len(texts[0].split()) <= _LONGEST_TERM:
            labels = [ITALIC, DEFINED] if _MARKS_TERM.fullmatch(token.key) else []
            page.set(arguments[0], *labels, *[ITALIC] * page.group.in_definition)
        else:
            for index, argument in enumerate(arguments):
                page.add(" " * bool(index))
                page.set(argument)

    def _stands_as_word(self, arguments: list[str]) -> bool:
        """Some macros for the index print their word too. The others cling to one, or to a line."""
        after = next(self._stream.ahead(), Token("", "")).text
        is_apart = self._page.is_after_space and after in (" ", ",", ".")
        return is_apart and len(arguments) == 1 and not re.search("[!@|]", arguments[0])

    def _environment(self, name: str) -> None:
        page = self._page
        if name in self._not_prose:
            page.expander.body(name)
        elif name in _TYPE_STYLES:
            page.open(rf"\end{{{name}}}")
            self._stream.push(tokenize("\\" + name))
        elif DEFINITION_NAME.fullmatch(name):
            self._theorems.begin(name)
        elif name in tables.NAMES:
            tables.set_table(page, name)
        elif _LIST.fullmatch(name):
            self._lists.begin(name)
        elif _FLOAT.fullmatch(name) and page.is_in_sentence:
            self._stream.optional()
            page.postpone(partial(page.set, page.expander.body(name)))
        else:
            self._plain_environment(name)

    def _plain_environment(self, name: str) -> None:
        page, title = self._page, self._stream.optional() or []
        page.end_paragraph()
        group = page.open(rf"\end{{{name}}}")
        group.numbered = None
        group.begin_item = None if name == "trivlist" else group.begin_item
        group.on_end.callback(page.end_paragraph)
        if title and not _FLOAT.fullmatch(name) and "=" not in as_written(title):
            page.set([*tokenize("("), *title, *tokenize(")")])
            page.end_paragraph()
        while self._stream.peek() == "{" and name not in ("center", "quote", "quotation"):
            page.set(self._stream.argument())
            page.end_paragraph()
