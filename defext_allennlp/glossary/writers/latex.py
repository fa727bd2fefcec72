"""Entries for LaTeX's `glossaries` package."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TextIO

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.proposers.proposal import ABBREVIATION_KIND
from defext_allennlp.glossary.writers.maths import COMMANDS, with_maths
from defext_allennlp.glossary.writers.naming import labels
from defext_allennlp.glossary.writers.text import one_line, place_of, with_aliases

_HEAD = r"""% In the preamble: \usepackage[T1]{fontenc} \usepackage{amsmath,amssymb,glossaries}
% \makenoidxglossaries, and then \input this file. In the text: \glsaddall \printnoidxglossaries
"""
# pdfLaTeX would stop at a character that no package has set up. This prints its number.
_LAST_RESORT = (
    r"\ifdefined\Umathchar\else\ifcsname u8:\detokenize{{{0}}}\endcsname\else"
    r"\DeclareUnicodeCharacter{{{1:04X}}}{{[U+{1:04X}]}}\fi\fi"
)
_SPECIAL = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
}
_SYMBOL = re.compile(r"\\ensuremath\{(?:\\([A-Za-z]+)(?:\{\w?\})?|[-'])\}")
_SYMBOLS = {
    chr(number): command
    for number, command in get_builtin_uni2latex_dict().items()
    if number > 0xFF
    and (match := _SYMBOL.fullmatch(command))
    and (match[1] in COMMANDS or not match[1])
}
_SHIFTED = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}


def write_latex(entries: Sequence[Entry], file: TextIO) -> None:
    body = "".join(map(_entry, entries, labels(entries)))
    rare = sorted(sign for sign in set(body) if ord(sign) > 0xFF and sign not in "‘’“”–—…")
    file.write(_HEAD + "".join(_LAST_RESORT.format(s, ord(s)) + "\n" for s in rare) + body)


def _entry(entry: Entry, label: str) -> str:
    places = "".join(f"% {p}\n" for s in entry.senses if (p := one_line(place_of(s))))
    term = _text(entry.term)
    meaning = "; also: ".join(_text(sense.definition) for sense in entry.senses)
    if entry.kind == ABBREVIATION_KIND:
        long = _text(entry.definition)
        options = f"sort={{{label}}}" + f", description={{{meaning}}}" * bool(entry.others)
        return f"\n{places}\\newacronym[{options}]{{{label}}}{{{term}}}{{{long}}}\n"
    # The package adds the full stop.
    fields = {
        "name": _text(with_aliases(entry)),
        "text": term,
        "sort": label,
        "description": meaning.removesuffix("."),
    }
    lines = ",\n".join(f"  {key}={{{value}}}" for key, value in fields.items())
    return f"\n{places}\\newglossaryentry{{{label}}}{{\n{lines}\n}}\n"


def _text(text: str) -> str:
    def plain(words: str) -> str:
        escaped = "".join(_SPECIAL.get(sign) or _character(sign) for sign in words)
        return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # "--" would be one dash.

    def maths(formula: str) -> str:
        signs = (
            s if s.isascii() else _SYMBOLS.get(s, rf"\text{{{_character(s)}}}") for s in formula
        )
        # Unprotected, a table in a formula falls apart when the package expands the field.
        inner = "".join(signs)
        return rf"\unexpanded{{${inner}$}}" if r"\begin" in inner else f"${inner}$"

    return with_maths(unicodedata.normalize("NFC", one_line(text)), plain, maths)


def _character(sign: str) -> str:
    shift = unicodedata.decomposition(sign).partition(" ")[0]
    if shift in _SHIFTED and sign not in "™ªº":
        return (
            f"{_SHIFTED[shift]}{{{''.join(map(_character, unicodedata.normalize('NFKC', sign)))}}}"
        )
    return _SYMBOLS.get(sign, sign)
