"""What type shows by position or by counting, as plain text that means the same."""

import re

_RAISED = dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True))
# These mean the same on the line.
_ORDINAL_OR_SIGN = re.compile(r"st|nd|rd|th|[®™©°′″*†‡]*")
_NUMERALS = list(
    zip(
        "m cm d cd c xc l xl x ix v iv i".split(),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
# Larger numbers are written in digits, whatever the style.
_LARGEST_NUMERAL = 3999

_NOTE_SIGN = re.compile(r"[*†‡§]{1,3}|(?:\[[\w ]{1,20}\])+|\d{1,3}\)")
_NOTE_NUMBER = re.compile(r"\d{1,3}(?:[,–] ?\d{1,3}){0,9}")
_SYMBOL = re.compile(r"(?<!\w)[^\W\d_]$")
_TAKES_NO_POWER = re.compile(
    r"(?:[^\W\d_][a-z]{2}\)?|[.,;:!?”’\"%]\)?|[$£€]\s?[\d,.]+|\b(?:1[5-9]|20)\d\d\)?|[A-Z]{4})$"
)
_UNIT = re.compile(
    r"(?:\b(?:sinh?|cosh?|tanh?|sec|csc|cot|log|mol|rad|min|chi|foot|feet|inch|inches|yards?"
    r"|miles?|seconds?|units?|radius|length|height|distance)|met(?:re|er)s?)$"
)
_SUM = re.compile(r"[=×÷/·]")

BULLET = "•"


def superscript(text: str) -> str:
    """ "6" gives "⁶", "k+1" gives "^(k+1)", and "th" stays. Pass the whole of it at once."""
    return text if _ORDINAL_OR_SIGN.fullmatch(text.strip()) else _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    """ "2" gives "₂", and "max" gives "_max". Pass the whole of it at once."""
    return _shifted(text, _LOWERED, "_")


def _shifted(text: str, characters: dict[str, str], sign: str) -> str:
    core = text.strip()
    if all(character in characters for character in core):
        shifted = "".join(map(characters.__getitem__, core))
    else:
        shifted = sign + (core if core.isalnum() else f"({core})")
    return shifted + " " * text[-1:].isspace()


def numeral(number: int, style: str) -> str:
    """
    The number in a list's style, which is named by how it writes one: "1", "01", "a", "A", "i" or
    "I". After "z" comes "aa", then "ab".
    """
    if style not in ("a", "A", "i", "I") or not 0 < number <= _LARGEST_NUMERAL:
        return f"{number:02}" if style == "01" else str(number)
    written = ""
    if style in "aA":
        while number:
            number, letter = divmod(number - 1, 26)
            written = chr(ord("a") + letter) + written
    else:
        for letters, value in _NUMERALS:
            count, number = divmod(number, value)
            written += letters * count
    return written.upper() if style.isupper() else written


def is_note_mark(before: str, raised: str) -> bool:
    """Whether raised text after `before` points to a note, as in "$50¹", and is no power."""
    raised = raised.strip()
    if _NOTE_SIGN.fullmatch(raised):
        return not _SYMBOL.search(before)
    if not _NOTE_NUMBER.fullmatch(raised) or _UNIT.search(before):
        return False
    # "mass / height²"
    return bool(_TAKES_NO_POWER.search(before)) and not (raised in "23" and _SUM.search(before))
