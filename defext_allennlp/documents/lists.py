"""The marks that open list items: bullets, "3.", "(b)", "iv)" and "1.2"."""

import re
from typing import Optional

BULLETS = "•◦▪●○■‣·*–—-"
MARKER = (
    rf"(?:[{BULLETS}]|\(?(?:\d{{1,3}}[a-z]?|[a-zA-Z]{{1,2}}|[ivx]{{1,5}})\)"
    r"|(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\.|\d{1,3}(?:\.\d{1,3})+\.?)(?=\s)"
)
_MARKER = re.compile(MARKER)
_TENS_AND_UNITS = [
    tens + units for tens in ("", "x", "xx") for units in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")
]


def marker_at(text: str, offset: int = 0) -> Optional[str]:
    match = _MARKER.match(text, offset)
    return match and match[0]


def follows(marker: str, previous: str) -> bool:
    """Whether the two could open neighbouring items of one list."""
    parts = re.fullmatch(r"(.*?)(\d+|[a-zA-Z]+)(\W*)", previous)
    if not parts:
        return marker == previous
    before, count, after = parts.groups()
    if count.isdigit():
        successors = [str(int(count) + 1)]
    else:
        successors = [chr(ord(count[0]) + 1) * len(count)]
        if count in _TENS_AND_UNITS[:-1]:
            successors.append(_TENS_AND_UNITS[_TENS_AND_UNITS.index(count) + 1])
    return marker in [before + successor + after for successor in successors]
