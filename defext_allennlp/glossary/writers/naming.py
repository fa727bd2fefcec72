"""The names by which other documents point at an entry."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from defext_allennlp.glossary.entry import Entry

_SIGNS = {"+": "plus", "#": "sharp", "&": "and", "%": "percent", "*": "star", "ß": "ss"}


def labels(entries: Sequence[Entry]) -> list[str]:
    """
    A different one for each entry, of small ASCII letters, digits and hyphens. Signs are spelled
    out, so that a new entry for "C" does not take the label of "C++".
    """
    taken, counts, found = set(), Counter[str](), []
    for entry in entries:
        spelled = "".join(map(_spelled, unicodedata.normalize("NFKD", entry.term).lower()))
        label = stem = "-".join(re.findall("[a-z0-9]+", spelled)) or "term"
        while label in taken:
            counts[stem] += 1
            label = f"{stem}-{counts[stem] + 1}"
        taken.add(label)
        found.append(label)
    return found


def _spelled(sign: str) -> str:
    if unicodedata.combining(sign) or sign in "'’":
        return ""
    if sign in _SIGNS:
        return f" {_SIGNS[sign]} "
    if sign.isascii() or not sign.isalpha():
        return sign
    name = unicodedata.name(sign, "").lower()
    if letter := re.match(r"latin \w+ letter (?:dotless )?(\w+)", name):  # "ø" and "ł"
        return letter[1]
    return f" {name.rpartition(' ')[2].replace('lamda', 'lambda')} "
