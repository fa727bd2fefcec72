"""When two spellings name one term."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from defext_allennlp.core.words import ARTICLES, FUNCTION_WORDS

# Hyphens and apostrophes do not end a word: "light-emitting", "Kepler’s", "C++".
WORD = re.compile(r"[°$]?\w+(?:[-‐‑–'’/&.]\w+)*(?:\+\+?|#)?")

_PLURAL_ENDINGS = {
    "": ("s", "es"),
    "y": ("ies",),
    "us": ("i", "era", "ora"),
    "um": ("a",),
    "on": ("a",),
    "a": ("ae", "ata"),
    "is": ("es",),
    "ex": ("ices",),
    "ix": ("ices",),
    "f": ("ves",),
    "fe": ("ves",),
    "man": ("men",),
    "child": ("children",),
}
_IN_BRACKETS = re.compile(r"\((\w[\w&.-]{1,9})\)")
_LONGEST_NAME = 100


def name_key(name: str) -> str:
    """The same for any case, article, hyphen or kind of apostrophe."""
    plain = unicodedata.normalize("NFKC", name).replace("’", "'")
    words = re.split(r"[\s‐‑–-]+", plain)
    if len(words) > 1 and words[0].lower() in ARTICLES and plain[len(words[0])].isspace():
        words = words[1:]
    return " ".join(words).casefold()


def plurals(key: str) -> Iterator[str]:
    """Every form that the plural might take. The head of "law of motion" is "law"."""
    head, of, rest = key.partition(" of ")
    for singular, endings in _PLURAL_ENDINGS.items():
        if head.endswith(singular) and len(head) > 1:
            yield from (head.removesuffix(singular) + ending + of + rest for ending in endings)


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


def declared_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each name and abbreviation that the text gives as in "light-emitting diode (LED)"."""
    for match in _IN_BRACKETS.finditer(text):
        before = text[max(match.start() - _LONGEST_NAME, 0) : match.start()].rstrip()
        if is_abbreviation(match[1]) and (start := spelled_out(match[1], before)) >= 0:
            yield before[start:], match[1]
