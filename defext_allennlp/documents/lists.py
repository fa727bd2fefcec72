"""The marks that open list items: bullets, "3.", "(b)", "iv)" and "1.2"."""

import re
from typing import Optional

BULLETS = "•◦▪●○■‣·*–—-"
MARKER = (
    rf"(?:[{BULLETS}]|\(?(?:\d{{1,3}}[a-z]?|[a-zA-Z]{{1,2}}|[ivx]{{1,7}}|[IVX]{{1,7}})(?:\.\d\d?)?\)"
    r"|(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\.|\d{1,3}(?:\.\d{1,3})+\.?)(?=\s)"
)
_MARKER = re.compile(MARKER)
_TENS_AND_UNITS = [
    tens + units for tens in ("", "x", "xx") for units in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")
]


def marker_at(text: str, offset: int = 0) -> Optional[str]:
    match = _MARKER.match(text, offset)
    return match and match[0]


def after_marker(text: str) -> int:
    """Where the words begin, past any markers."""
    offset = 0
    while marker := marker_at(text, offset):
        offset += len(marker) + 1
    return offset


def is_first(marker: str) -> bool:
    """Whether it could open a list."""
    return bool(re.fullmatch(r"\W+|\(?[aAiI1][.)]|[\d.]+\.1\.?", marker))


def follows(marker: str, previous: str) -> bool:
    """Whether the two could open neighbouring items of one list."""
    # An item that was put in later, "(a.1)", stands where "(a)" does.
    if re.fullmatch(r"\(\w+\.\d+\)", marker):
        return previous.rstrip(")").partition(".")[0] == marker.partition(".")[0]
    previous = re.sub(r"\.\d+\)$", ")", previous)
    parts = re.fullmatch(r"(.*?)(\d+|[a-zA-Z]+)(\W*)", previous)
    if not parts:
        return marker == previous
    before, count, after = parts.groups()
    if count.isdigit():
        successors = [str(int(count) + 1)]
    else:
        successors = [chr(ord(count[0]) + 1) * len(count)]
        if count.lower() in _TENS_AND_UNITS[:-1]:
            numeral = _TENS_AND_UNITS[_TENS_AND_UNITS.index(count.lower()) + 1]
            successors.append(numeral if count.islower() else numeral.upper())
    return marker in [before + successor + after for successor in successors]
