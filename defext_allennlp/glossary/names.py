"""The words that names are made of."""

import re
from functools import lru_cache

from defext_allennlp.core.words import FUNCTION_WORDS

# Hyphens and apostrophes do not end a word: "light-emitting", "Kepler’s", "C++".
WORD = re.compile(r"[°$]?\w+(?:[-‐‑–'’/&.]\w+)*(?:\+\+?|#)?")

_LONGEST_NAME = 100


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Crude, but the same for a regular noun and its plural."""
    return re.sub(r"(?<=\w{3})(?:ies|ae|es|[aeysi])$|['’]s$", "", word.casefold())


def is_abbreviation(word: str) -> bool:
    capitals = sum(map(str.isupper, word))
    return len(word) <= 10 and " " not in word and capitals >= max(2, len(word) / 2.5)


def spelled_out(abbreviation: str, before: str) -> int:
    """
    Where in `before` the words begin that `abbreviation` stands for, or -1. Its letters must occur
    in order, the first at the start of a word (Schwartz and Hearst 2003).
    """
    letters = [letter for letter in abbreviation.removesuffix("s").lower() if letter.isalnum()]
    words = list(WORD.finditer(before, max(len(before) - _LONGEST_NAME, 0)))
    starts = [
        word.start()
        for word in reversed(words[-len(letters) - 3 :])
        if word[0][0].lower() in letters[:1] and word[0].lower() not in FUNCTION_WORDS
    ]
    # Initials first: "Alpha Amino Acid (AAA)" does not begin at "Amino".
    for pick in (lambda name: re.findall(r"\b\w", name), list):
        for start in starts:
            name = before[start:].lower()
            remaining = iter(pick(name))
            if all(letter in remaining for letter in letters) and not re.search("[().;:]", name):
                return start
    return -1
