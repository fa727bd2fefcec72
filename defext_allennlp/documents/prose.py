"""Tells preformatted prose from code, since authors indent and fence both."""

import re

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.lists import after_marker

_WORD = re.compile(r"[(\"“‘'*_]*([^\W\d_]+(?:['’-][^\W\d_]+)*)[)\"”’'*_]*[.,;:!?—]?[)\"”’'*]*")
_CODE_LINE = re.compile(
    r"(?m)^\s*(?:#|//|/\*|\$ |>>> |<\w|(?:def|class|import|from|for|if|while|return|SELECT)\b.*"
    r"[(:=*])|[{}]\s*$|\w\(\)|\w = |\w\([^ )]*\);"
)
_END = re.compile(r"[.;:?—][\"”’)*]*(?:\s|$)")
_BLANK_LINE = re.compile(r"\n\s*\n")

_FEWEST_WORDS = 4
# The share of plain words among a paragraph's strings, and of prose in the whole.
_WORDY, _PROSE_SHARE = 0.7, 0.3


def prose_of(text: str) -> str:
    """The paragraphs that are not code, or nothing if there is little prose among them."""
    paragraphs = _BLANK_LINE.split(text)
    prose = sum(len(paragraph) for paragraph in paragraphs if _is_prose(paragraph))
    if prose < _PROSE_SHARE * len(text):
        return ""
    return "\n\n".join(own for own in paragraphs if _is_prose(own) or not _CODE_LINE.search(own))


def _is_prose(paragraph: str) -> bool:
    paragraph = paragraph.strip()
    strings = paragraph[after_marker(paragraph) :].split()
    words = [word[1] for word in map(_WORD.fullmatch, strings) if word]
    code_lines = sum(bool(_CODE_LINE.search(line[:200].strip())) for line in paragraph.split("\n"))
    return (
        len(words) >= max(_FEWEST_WORDS, _WORDY * len(strings))
        and 3 * code_lines <= paragraph.count("\n")
        and not FUNCTION_WORDS.isdisjoint(map(str.lower, words))
        and bool(_END.search(paragraph))
    )
