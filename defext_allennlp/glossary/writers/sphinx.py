"""Sphinx's `glossary` directive, whose terms `:term:` can point at."""

import re
from collections.abc import Sequence
from typing import TextIO

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.writers.maths import with_maths
from defext_allennlp.glossary.writers.text import one_line, place_of

# Inline markup; a colon that would open a classifier, a literal block or a link; and "--" or "...",
# which Sphinx would set as one sign.
_MARKUP = re.compile(r"[\\`*|_@]|:(?! )|(?<= ):|-(?=-)|(?<=-)-|\.(?=\.)")
# What could open a list, a comment or a table.
_OPENING = re.compile(r"[^\w\\]|\w+[.)](?: |$)")


def write_sphinx(entries: Sequence[Entry], file: TextIO) -> None:
    file.write("Glossary\n========\n" + "\n.. glossary::\n" * bool(entries))
    # Sphinx takes each name once.
    by_term: dict[str, list[Entry]] = {}
    for entry in entries:
        by_term.setdefault(one_line(entry.term), []).append(entry)
    taken = set(by_term)
    for term, own in by_term.items():
        aliases = dict.fromkeys(one_line(alias) for entry in own for alias in entry.aliases)
        names = [term, *(alias for alias in aliases if alias not in taken)]
        taken.update(names)
        file.write("\n" + "".join(f"   {_line(name)}\n" for name in names))
        for number, sense in enumerate(sense for entry in own for sense in entry.senses):
            opening = "\n      Also: " if number else "      "
            file.write(f"{opening}{_line(sense.definition)}\n")
            if place := one_line(place_of(sense)):
                file.write(f"\n      .. Source: {place}\n")


def _line(text: str) -> str:
    # An escaped space prints nothing.
    line = with_maths(
        one_line(text),
        lambda plain: _MARKUP.sub(r"\\\g<0>", plain),
        lambda formula: rf"\ :math:`{formula}`\ ",
    )
    line = re.sub(r"(?<= )\\ (?=:math:)|(?<=`)\\ (?= |$)", "", line)
    is_rule = len(set(line)) == 1 and not line.isalnum()
    return "\\ " * bool(_OPENING.match(line) or is_rule) + line
