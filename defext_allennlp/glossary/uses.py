"""Where terms occur. One index finds them all in one pass, for entries and for the checks."""

import pickle
import re
import sqlite3
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Generic, NamedTuple, Optional, TypeVar

from inflex import Noun

from defext_allennlp.core.words import PREPOSITIONS
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import Entry, Use, Uses
from defext_allennlp.glossary.merging import opens_sentence
from defext_allennlp.glossary.term_key import LONGEST_SYMBOL, is_short_form, without_article

Owner = TypeVar("Owner")

FIRST_USES = 5

# A word, a sign or a blank line. Spaces and hyphens only lie between them.
_TOKEN = re.compile(r"\w+|[^\w\s‐‑–-]|\n[^\S\n]*\n")


class Occurrence(NamedTuple, Generic[Owner]):
    start: int
    end: int
    owners: list[Owner]


class _Name(NamedTuple, Generic[Owner]):
    owner: Owner
    words: list[str]
    needs_capitals: bool
    is_inflected: bool


@dataclass
class _Node(Generic[Owner]):
    next: dict[str, "_Node[Owner]"] = field(default_factory=dict)
    names: list[_Name[Owner]] = field(default_factory=list)


class TermIndex(Generic[Owner]):
    """
    A trie of names, word by word. A name is found in either number, as a possessive, and across a
    line break. The longest wins, so "Customer Data" is no use of "Customer".
    """

    def __init__(self) -> None:
        self._root: _Node[Owner] = _Node()

    def add(self, name: str, owner: Owner, *, needs_capitals: bool = False) -> None:
        """An abbreviation or a symbol is always found in its own case alone."""
        written = _TOKEN.findall(without_article(name))
        for words in _in_either_number(written) if written else ():
            node = self._root
            for word in words:
                node = node.next.setdefault(_folded(word), _Node())
            node.names.append(_Name(owner, words, needs_capitals, words != written))

    def find(self, text: str) -> Iterator[Occurrence[Owner]]:
        done = 0
        for token in _TOKEN.finditer(text):
            node = self._root.next.get(_folded(token[0]))
            if node and token.start() >= done and (found := _longest(text, token, node)):
                done = found.end
                yield found


def _folded(word: str) -> str:
    return "'" if word == "’" else word.casefold()


def _longest(text: str, first: re.Match[str], node: _Node[Owner]) -> Optional[Occurrence[Owner]]:
    token, words, longest = first, [], None
    while True:
        words.append(token[0])
        if names := [name for name in node.names if _fits(name, words)]:
            # Where a text defines both "Service" and "Services", each has its own uses.
            best = min(_distance(name, words) for name in names)
            owners = [name.owner for name in names if _distance(name, words) == best]
            longest = Occurrence(first.start(), token.end(), list(dict.fromkeys(owners)))
        after = _TOKEN.search(text, token.end())
        if not after or _folded(after[0]) not in node.next:
            return longest
        token, node = after, node.next[_folded(after[0])]


def _distance(name: _Name[Owner], words: list[str]) -> tuple[bool, bool]:
    return name.words != words, name.is_inflected


def _fits(name: _Name[Owner], words: list[str]) -> bool:
    if len(words) == 1 and (len(words[0]) <= LONGEST_SYMBOL or is_short_form(name.words[0])):
        return words == name.words or _is_word_again(name.words[0], words[0])
    return not name.needs_capitals or not any(
        own[0].isupper() and word[0].islower() for own, word in zip(name.words, words, strict=True)
    )


def _is_word_again(own: str, word: str) -> bool:
    """Some names only look like symbols: a shouted "LANDLORD", and "We"."""
    if own.isupper():
        return len(own) > 4 and word.istitle()
    return own.lower() in ("we", "us") and not word.isupper()


def _in_either_number(words: list[str]) -> list[list[str]]:
    # Both "Statements of Work" and "Statement of Works" occur.
    heads = [n - 1 for n in range(1, len(words) - 1) if words[n] in PREPOSITIONS][:1]
    return [words] + [
        [*words[:n], form, *words[n + 1 :]]
        for n in (*heads, len(words) - 1)
        for form in _other_numbers(words[n])
    ]


@lru_cache(maxsize=20_000)
def _other_numbers(word: str) -> frozenset[str]:
    if not word.isalpha() or (len(word) <= LONGEST_SYMBOL and not is_short_form(word)):
        return frozenset()
    if is_short_form(word):
        return frozenset([word[:-1] if word.endswith("s") else word + "s"])
    noun, regular = Noun(word), word.removesuffix("s")
    # The library has "valf" for "valves", and only "people" for "person".
    forms = {noun.singular(), noun.plural(), regular + "s"}
    return frozenset(forms | ({regular} if Noun(regular).plural() == word else set())) - {word}


def with_uses(entries: Sequence[Entry], sources: Iterable[Source]) -> list[Entry]:
    """Counts each entry's names in the sources, outside its own definitions."""
    index: TermIndex[int] = TermIndex()
    own_text: defaultdict[tuple[int, Optional[str]], list[tuple[int, int]]] = defaultdict(list)
    for number, entry in enumerate(entries):
        # A contract's "Goods" are not just any goods.
        needs_capitals = entry.term in entry.context and not opens_sentence(entry)
        for name in dict.fromkeys((entry.term, *entry.aliases)):
            index.add(name, number, needs_capitals=needs_capitals)
        for sense in sorted(entry.senses, key=lambda s: min(s.term_span, s.definition_span)):
            offsets = sense.term_span + sense.definition_span
            own_text[number, sense.source].append((min(offsets), max(offsets)))

    counts: Counter[int] = Counter()
    first: list[list[Use]] = [[] for _ in entries]
    for source in sources if entries else ():
        for start, end, owners in index.find(source.text):
            span = source.offset + start, source.offset + end
            for number in owners:
                if not is_within(span[0], own_text.get((number, source.name), ())):
                    counts[number] += 1
                    if counts[number] <= FIRST_USES:
                        first[number].append(Use(source.name, span))
    return [replace(e, uses=Uses(counts[n], tuple(first[n]))) for n, e in enumerate(entries)]


def is_within(offset: int, ranges: Sequence[tuple[int, int]]) -> bool:
    """The ranges are half-open, and in order."""
    count = bisect_right(ranges, offset, key=lambda own: own[0])
    return count > 0 and offset < ranges[count - 1][1]


class Spool:
    """
    Keeps texts until their terms are known, since a pipe cannot be read twice. It is a temporary
    database that spills to the disk, so memory does not grow with them.
    """

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE texts (source BLOB)")

    def keep(self, source: Source) -> Source:
        bare = Source(source.name, source.text, offset=source.offset)
        self._database.execute("INSERT INTO texts VALUES (?)", [pickle.dumps(bare)])
        return source

    def __iter__(self) -> Iterator[Source]:
        return (source for _, source in self._rows())

    def take(self, name: Optional[str]) -> Iterator[Source]:
        """The parts of one source. They and all that came before them are then forgotten."""
        last = None
        for row, source in self._rows():
            if source.name == name:
                last = row
                yield source
            elif last:
                break
        self._database.execute("DELETE FROM texts WHERE rowid <= ?", [last])

    def _rows(self) -> Iterator[tuple[int, Source]]:
        rows = self._database.execute("SELECT rowid, source FROM texts ORDER BY rowid")
        return ((row, pickle.loads(source)) for row, source in rows)

    def close(self) -> None:
        self._database.close()
