"""
Which words a short form stands for.

The floor is Schwartz and Hearst (2003): the short form's letters occur in the long form in order,
and the first begins a word. Stricter readings come before theirs, which cuts "alpha amino acid
(AAA)" short. The less a word looks like an abbreviation, the stricter its reading must be.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from defext_allennlp.core.words import AUXILIARIES, FUNCTION_WORDS

# Each yields the numbers of last words that spell the letters. All is in lower case.
_Reading = Callable[[str, Sequence[str]], Iterator[int]]

_SHORT_FORM = re.compile(r"(?=.{2,15}$)\d*[^\W\d_][\w&/.+'’()-]*(?: [\w&/.+-]+)?")
# "(iv)", "(B)", "(aa)", "f(x)"
_LABEL = re.compile(r"(?i:x{0,3}(?:i[xv]|v?i{0,3})|i\.e\.|e\.g\.)|\W*\w\W*|([a-z])\1|\w[('].*")
_PART = re.compile(r"[^\W\d_]+(?:['’]s\b)?|\d+")
# No long form reaches back past a sign, a quotation mark, or the end of a sentence or a name.
_BREAK = re.compile(r"(?s).*(?:[^\w &/+.,'’()‐‑–—-]|(?<=\w{3}[a-z)])\. |, (?:an?|the|as|which) )")
# The N of "5-N-ethyl" and the amyloid of "beta-amyloid" are no places to begin.
_PREFIX = re.compile(r"(?:\b(?:[^\W_]|alpha|beta|gamma)-|\b\d-[a-z]+-)*$")
_NEVER_FIRST = frozenset("a an the of and or for to".split())
# How many words of a long form may give no letter: words with a meaning, and words in all.
_MOST_LEFT_OUT, _MOST_UNSPELLED = 2, 8
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


def long_form_starts(short: str, before: str, *, strict: bool = False) -> Iterator[int]:
    """
    Where the words may begin that end `before` and that `short` stands for, the likeliest first.
    If `strict`, each word must give its initial and nothing else.
    """
    if not (readings := _readings(short)):
        return
    last_break = _BREAK.match(before)
    parts = list(_PART.finditer(before, last_break.end() if last_break else 0))
    parts = parts[-len(short) - _MOST_UNSPELLED :]
    words = [part[0].lower() for part in parts]
    for letters in _spellings(short)[: 1 if strict else None]:
        for reading in readings[: 1 if strict else None]:
            for count in reading(letters, words):
                start = parts[-count].start()
                start -= len(_PREFIX.findall(before, max(start - 20, 0), start)[0])
                if _is_long_form(before[start:], short, len(letters)):
                    yield start


def _readings(short: str) -> Sequence[_Reading]:
    if not _SHORT_FORM.fullmatch(short) or _LABEL.fullmatch(short):
        return ()
    if not FUNCTION_WORDS.isdisjoint(short.lower().split()):
        return (_initials,) if short.isupper() else ()
    if re.search(r"[A-Z]\S*[A-Z]|[a-z][A-Z]|^[A-Z](?:alpha|beta|gamma|max|min)", short):
        return _initials, _every_word, _in_order, _in_any_order, _halves_swapped
    if re.fullmatch(r"[A-Z][a-z]{1,4}-?\d{1,2}|[A-Z] \w+|\S+-[A-Z]", short):
        return _initials, _every_word, _in_order
    if re.fullmatch(r"[A-Z][a-z]{1,4}|[b-df-hj-np-tv-z]+|\S+\d|\w+(?: \w|\(\w+\))", short):
        return _initials, _every_word
    return (_initials,)


def _spellings(short: str) -> list[str]:
    """A long form may lack the plural's s, and the number of "PC4 (positive cofactor)"."""
    singular = re.sub(r"(?<=[A-Z])['’]?s$", "", short)
    unnumbered = re.sub(
        r"(?<=[A-Za-z]{2}[A-Z]|.[A-Z]{2})(?:[ -]?\d\d?|[ -]?II|[ -]I)$", "", singular
    )
    spellings = ("".join(filter(str.isalnum, form)).lower() for form in (singular, unnumbered))
    return list(dict.fromkeys(spellings))


def _is_long_form(long: str, short: str, letters: int) -> bool:
    words = long.split()
    return (
        sum(map(str.isalnum, long)) > letters - (short.isalpha() and " " in long)
        and len(long) > len(short) + 1 - (" " in long)
        and len(words) <= min(letters + 5, 2 * letters + 1)
        and f" {short.lower()} "
        not in re.sub(r"[(),]|-(?=[a-z]{4}|\d+ $)", " ", f" {long.lower()} ")
        and AUXILIARIES.isdisjoint(words)
        and words[0] not in _NEVER_FIRST
        and words[-1] not in FUNCTION_WORDS
        and long.count("(") == long.count(")")
        and not re.search(r"(?:[,-]|\w{5}\.)$", long)
    )


def _initials(letters: str, words: Sequence[str]) -> Iterator[int]:
    """Department of Motor Vehicles (DMV)"""
    return _word_by_word(letters, words, lambda piece, word: piece == _initial(word))


def _every_word(letters: str, words: Sequence[str]) -> Iterator[int]:
    """ciliary neurotrophic factor (CNTF)"""
    return _word_by_word(letters, words, _shortens)


def _in_order(letters: str, words: Sequence[str]) -> Iterator[int]:
    """vascular endothelial cell growth factor (VEGF)"""
    for tail in _tails(words):
        left_out = [word for word in tail if word not in FUNCTION_WORDS and word[0] not in letters]
        if len(left_out) <= _MOST_LEFT_OUT and _shortens(letters, "".join(tail)):
            yield len(tail)


def _in_any_order(letters: str, words: Sequence[str]) -> Iterator[int]:
    """Coordinated Universal Time (UTC)"""
    for tail in _tails(words):
        initials = "".join(_initial(word) for word in tail if word not in FUNCTION_WORDS)
        if len(letters) > 2 and sorted(initials) == sorted(letters):
            yield len(tail)


def _halves_swapped(letters: str, words: Sequence[str]) -> Iterator[int]:
    """maximum velocity (Vmax)"""
    for cut in range(1, len(letters)) if len(letters) > 3 else ():
        yield from _every_word(letters[cut:] + letters[:cut], words)


def _word_by_word(
    letters: str, words: Sequence[str], fits: Callable[[str, str], bool]
) -> Iterator[int]:
    """From the last word back, each takes a piece of the letters. A function word may take none."""
    ends = {len(letters)}
    for count, word in enumerate(reversed(words), 1):
        starts = {start for end in ends for start in range(end) if fits(letters[start:end], word)}
        if 0 in starts:
            yield count
        if not (ends := starts | ends if word in FUNCTION_WORDS else starts):
            return


def _tails(words: Sequence[str]) -> Iterator[Sequence[str]]:
    starts = reversed(range(len(words)))
    return (words[start:] for start in starts if words[start] not in FUNCTION_WORDS)


def _initial(word: str) -> str:
    return word if word.isdigit() else word[0]


def _shortens(letters: str, word: str) -> bool:
    rest = iter(word)
    return letters == _ROMAN.get(word) or (
        letters[0] == word[0] and all(c in rest for c in letters)
    )
