"""What a font's name and flags say of its style and of its characters."""

import re
import unicodedata
from functools import lru_cache

from defext_allennlp.documents.readers.pdf.lines import Font
from defext_allennlp.documents.readers.typography import from_symbol_font

_FIXED_PITCH, _ITALIC, _FORCE_BOLD = 1, 1 << 6, 1 << 18
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|-medi(?!um)|-bd|^(cm|sf|ec)(ss)?b[xi\d]", re.I)
_ITALIC_NAME = re.compile(r"(?i:ital|obli|slant|^(cm|sf|ec)(bx)?(ti|sl|bi)\d)|It$")
# "Monotype" is a foundry.
_MONOSPACED_NAME = re.compile(
    r"(?i:courier|consolas|menlo|monaco|typewriter|^(cm|sf|ec)(sl|i)?tt\d|^NimbusMon|monospace)"
    r"|(?i:mono)(?![a-z]|TYPE)|(?i:mono(bold|ital|regular))"
)
# Letters in formulas are italic without any emphasis.
_MATHS_NAME = re.compile(r"math|^(cm|lm|r?tx|r?px)(mi|sy|ex)", re.I)
_UNTELLING_NAME = re.compile(r"(CIDFont\+)?(F|TT|T)?[\d_]*")
_MATHS_ITALIC = re.compile("[ℎ𝐴-𝑧𝛢-𝜛]")
_TEX_NAME = re.compile(r"CM[A-Z]+\d+")

# TeX's bitmap fonts have no name, and do not say what their codes stand for.
_TEX_CODES = dict(
    zip(
        b"\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f\x88",
        "“ ” – — ff fi fl ffi ffl •".split(),
        strict=True,
    )
)
_ACCENTS = dict(
    zip("´`¨ˆ˜¸ˇ˘˚¯", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u0306\u030a\u0304", strict=True)
)
_ACCENTED = re.compile(rf"([{''.join(_ACCENTS)}])([^\W\d_])")


@lru_cache(maxsize=256)
def style_of(name: str, flags: int, weight: int) -> Font:
    if _MATHS_NAME.search(name):
        return Font()
    # The weight is worked out from a stem width that many programs make up.
    is_heavy = weight >= 600 and _UNTELLING_NAME.fullmatch(name)
    return Font(
        is_bold=bool(flags & _FORCE_BOLD or _BOLD_NAME.search(name) or is_heavy),
        is_italic=bool(flags & _ITALIC or _ITALIC_NAME.search(name)),
        is_monospaced=bool(flags & _FIXED_PITCH or _MONOSPACED_NAME.search(name)),
    )


def decoded(text: str, name: str) -> str:
    """The characters that the font draws."""
    if not name:
        text = text.translate(_TEX_CODES)
    if "SY" in name:
        text = text.replace("7→", "↦").replace("∗", "*")
    if text.isascii():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _MATHS_ITALIC.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    if _TEX_NAME.fullmatch(name):  # It draws an accent and then the letter under it.
        text = _ACCENTED.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], text)
        return unicodedata.normalize("NFC", re.sub("\u0338(.)", "\\1\u0338", text))
    return from_symbol_font(text, name)
