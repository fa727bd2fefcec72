"""What Word files and PDFs have in common: symbol fonts and fractions."""

import re

from defext_allennlp.documents.notation import BULLET

# Adobe's Symbol encoding, from the codes 0x20 and 0xA1.
_SYMBOL = {
    **dict(
        enumerate(
            " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
            "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0x20,
        )
    ),
    **dict(
        enumerate(
            "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
            0xA1,
        )
    ),
    0xF1: "⟩",
    0xF2: "∫",
}
# Word stores a symbol font's code in the private-use area, this far up.
_PRIVATE = 0xF000
_WINGDINGS = {0xE0: "→", 0xE8: "→", 0xDF: "←", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"}
_PRIVATE_CHARACTER = re.compile("[\uf020-\uf0ff]")

_ONE_THING = re.compile(r"[\d.,]+|[^\W\d]+|\([^()]*\)|.?")


def from_symbol_font(text: str, font: str) -> str:
    """Private-use characters as what the font draws for them."""
    table = _SYMBOL if "symbol" in font.lower() else _WINGDINGS
    if table is _WINGDINGS and "dings" not in font.lower():
        return text
    return _PRIVATE_CHARACTER.sub(lambda code: table.get(ord(code[0]) - _PRIVATE, BULLET), text)


def as_private(text: str) -> str:
    """Word shows "m" in a symbol font just as it shows U+F06D."""
    return "".join(chr(_PRIVATE + ord(c)) if " " < c <= "\xff" else c for c in text)


def fraction(above: str, below: str) -> str:
    return f"{grouped(above)}/{grouped(below)}"


def grouped(formula: str) -> str:
    """In brackets, unless it is one number, one symbol or one word."""
    return formula if _ONE_THING.fullmatch(formula) else f"({formula})"
