"""When two spellings may name one term."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Optional
from unicodedata import normalize

from inflex import Noun

from defext_allennlp.core.words import PREPOSITIONS

# A capital "A" is left alone: "A Shares", "A record".
_ARTICLE = re.compile(r"(?:[Tt]he|THE|[Aa]n|a) +(?=\S)")
_GAP = re.compile(r"[\s‐‑–-]+")
_PLURAL_OF_SHORT_FORM = re.compile(r"(?<=[A-Z\d]{2})s$")
# Up to this length a name is a symbol, whose case and last letter matter: "G", "Mg", "ms".
LONGEST_SYMBOL = 2
# A longer name in capitals is no acronym, but is shouted: "BUSINESS DAY".
_LONGEST_ACRONYM = 6


def spelling(name: str) -> str:
    """The same for any kind of space, hyphen or apostrophe."""
    return _GAP.sub(" ", normalize("NFKC", name).replace("’", "'"))


@lru_cache(maxsize=20_000)
def term_key(name: str) -> str:
    """
    The same for "galaxy" and "the Galaxies", but not for "aid" and "AIDS", or "mW" and "MW". A key
    is only for comparing, and need not be a word.
    """
    name = spelling(without_article(name))
    if len(name) <= LONGEST_SYMBOL:
        return name
    if name.isupper() and len(name) > _LONGEST_ACRONYM:
        name = name.lower()
    words = [word if is_short_form(word) else word.casefold() for word in name.split(" ")]
    # The head of "laws of motion" is "laws".
    head = next((n for n in range(1, len(words) - 1) if words[n] in PREPOSITIONS), len(words)) - 1
    words[head] = _without_number(words[head])
    return " ".join(words)


def closest(name: str, terms: Collection[str]) -> Optional[str]:
    """Of terms that share the key of `name`, the one that is spelled most like it."""
    own = spelling(without_article(name))

    def distance(term: str) -> tuple[bool, bool]:
        other = spelling(without_article(term))
        return other != own, other.casefold() != own.casefold()

    return min(terms, key=distance, default=None)


def alphabetical(name: str) -> str:
    return normalize("NFKD", spelling(without_article(name))).casefold()


def is_short_form(name: str) -> bool:
    """One word with a capital past its first letter, as an acronym or a unit has."""
    return " " not in name and any(map(str.isupper, name[1:]))


def without_article(name: str) -> str:
    return name[article.end() :] if (article := _ARTICLE.match(name)) else name


def _without_number(word: str) -> str:
    if is_short_form(word):
        return _PLURAL_OF_SHORT_FORM.sub("", word)
    if len(word) <= LONGEST_SYMBOL or not word.isalpha():
        return word
    lemma = Noun(word).singular()
    if lemma.endswith("s"):  # "basis" and "news" must not meet "base" and "new".
        return lemma
    # The lemma of "valves" comes out as "valf", but its plural is that of "valve".
    return Noun(lemma).plural().removesuffix("s")
