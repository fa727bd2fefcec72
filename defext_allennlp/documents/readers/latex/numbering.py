"""Headings, counters, and references to what they number."""

from collections import defaultdict
from functools import partial

from defext_allennlp.documents.blocks import BOLD, HEADING
from defext_allennlp.documents.notation import numeral
from defext_allennlp.documents.readers.latex.macros import Macro
from defext_allennlp.documents.readers.latex.tokens import (
    PARAGRAPH_END,
    Token,
    Tokens,
    as_written,
    tokenize,
)
from defext_allennlp.documents.readers.latex.typesetter import Typesetter

SECTIONS = "part chapter section subsection subsubsection paragraph subparagraph".split()
STYLES = {"arabic": "1", "alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}

# What each label refers to: a name such as "Section", and a number.
Labels = dict[str, tuple[str, str]]


class Numbering:
    def __init__(self, page: Typesetter, labels: Labels) -> None:
        self._page, self._stream, self._macros = page, page.stream, page.expander.macros
        self._labels = labels
        self.unresolved: set[str] = set()
        self.counters: dict[str, int] = defaultdict(int)
        # Each counter that starts again whenever another steps, and that other.
        self._within = {
            "section": "chapter",
            "subsection": "section",
            "subsubsection": "subsection",
        }
        self._title: Tokens = []
        page.handle({name: partial(self.section, name) for name in SECTIONS})
        page.handle({name: partial(self._print, style) for name, style in STYLES.items()})
        page.handle(
            {
                "title": self._keep_title,
                "maketitle": lambda token: self._heading(1, "", self._title),
                "thesection": self._print_section,
                "appendix": self._appendix,
                "setcounter addtocounter": self._set_counter,
                "stepcounter refstepcounter": lambda token: self._step(self._name()),
                "newcounter": lambda token: self.declare(self._name(), self._optional_name()),
                "numberwithin counterwithin": self._number_within,
                "label": self._label,
                "ref cref Cref autoref Autoref vref pageref nameref": self.refer,
            }
        )

    def _name(self) -> str:
        return as_written(self._stream.argument())

    def _optional_name(self) -> str:
        return as_written(self._stream.optional() or [])

    def declare(self, counter: str, within: str, *, shows_both: bool = False) -> None:
        before = rf"\the{within}." if within and shows_both else ""
        self._macros[rf"\the{counter}"] = Macro.of("", rf"{before}\arabic{{{counter}}}")
        if within:
            self._within[counter] = within

    def _number_within(self, token: Token) -> None:
        self.declare(self._name(), self._name(), shows_both=True)

    def _set_counter(self, token: Token) -> None:
        counter, value = self._name(), self._name()
        # "-\maxdimen" is how numbering is switched off.
        digits = value.removeprefix("-")
        size = int(digits[:9]) if digits.isdecimal() else 9 * value.startswith("-")
        start = self.counters[counter] if token.key == r"\addtocounter" else 0
        self.counters[counter] = start + (-size if value.startswith("-") else size)

    def _step(self, counter: str) -> None:
        self._stream.spend(len(self._within))
        self.counters[counter] += 1
        reset = {counter}
        while inner := {name for name, outer in self._within.items() if outer in reset} - reset:
            self.counters.update(dict.fromkeys(inner, 0))
            reset |= inner

    def next_number(self, counter: str) -> str:
        """Empty in a file that is only a part of a document, whose numbers cannot be known."""
        self._step(counter)
        key = rf"\the{counter}"
        if not self._page.expander.has_begun or not (key in self._macros or counter == "section"):
            return ""
        return self._page.plain([Token(key, key)])

    def _print(self, style: str, token: Token) -> None:
        self._page.add(numeral(self.counters[self._name()], style))

    def _print_section(self, token: Token) -> None:
        chapter = r"\thechapter." if "chapter" in self.counters else ""
        self._stream.push(tokenize(chapter + r"\arabic{section}"))

    def _appendix(self, token: Token) -> None:
        counter = "chapter" if "chapter" in self.counters else "section"
        self.counters[counter] = 0
        self._macros[rf"\the{counter}"] = Macro.of("", rf"\Alph{{{counter}}}")

    def _keep_title(self, token: Token) -> None:
        self._stream.optional()
        self._title = self._stream.argument()

    def section(self, name: str, token: Token) -> None:
        is_starred, _, title = Macro.of("som", "").read_arguments(self._stream)
        depth = SECTIONS.index(name) - 1
        if not title:  # It is only named, as in \titleformat{\section}.
            return
        if depth > 3 and self._stream.peek() not in (PARAGRAPH_END, r"\label"):
            self._page.end_paragraph()
            self._page.set(title, BOLD)
            self._page.add(" ")
            return
        self._page.end_section()
        deepest = self.counters.get("secnumdepth", 2 if "chapter" in self.counters else 3)
        number = "" if is_starred or depth > deepest else self.next_number(name)
        kind = name.title() if depth < 1 else "Section"
        self._page.group.numbered = (kind, number) if number else None
        self._heading(
            min(depth + 2, 6), f"Part {number}" if number and depth < 0 else number, title
        )

    def _heading(self, level: int, number: str, title: Tokens) -> None:
        self._page.builder.begin(HEADING, level=level, marker=number)
        self._page.set(title)
        self._page.end_paragraph()

    def _label(self, token: Token) -> None:
        self._stream.optional()
        name = self._name()
        if numbered := self._page.group.numbered:
            self._labels[name] = numbered

    def refer(self, token: Token) -> None:
        """A label whose number is not known stands for itself, in square brackets."""
        self._stream.accept("*")
        while self._stream.optional() is not None:
            pass
        texts = []
        for name in map(str.strip, self._name().split(",")):
            if name not in self._labels or token.key in (r"\pageref", r"\nameref"):
                self.unresolved.add(name)
                texts.append(f"[{name}]")
            else:
                is_named = token.key.lower() in (r"\cref", r"\autoref")
                texts.append(" ".join(self._labels[name][not is_named :]).strip())
        self._page.add(", ".join(texts))
