"""Whether an extracted entry is one that the author's glossary has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.names import stem

Glossary = Sequence[Mapping[str, str]]


class Counts(NamedTuple):
    right: int
    gold: int
    proposed: int

    @classmethod
    def pooled(cls, counts: Iterable["Counts"]) -> "Counts":
        return cls(*map(sum, zip(*counts, strict=True)))

    def figures(self) -> dict[str, float]:
        return {
            "precision": round(self.right / max(self.proposed, 1), 3),
            "recall": round(self.right / max(self.gold, 1), 3),
            "f1": round(2 * self.right / max(self.gold + self.proposed, 1), 3),
        }


def content(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.lower()))
    return tuple(stem(word) for word in words if word not in FUNCTION_WORDS)


def spellings(*names: str) -> set[tuple[str, ...]]:
    """Authors list "astronomical unit (AU)", and either part names it."""
    parts = (
        part
        for name in names
        for part in (re.sub(r"\([^)]*\)", "", name), *re.findall(r"\(([^)]*)\)", name))
    )
    return set(filter(None, map(content, parts)))


def says_enough(definition: str, authors: str) -> bool:
    """It has a quarter of the author's content words, and is at most four times as long."""
    own, wanted = content(definition), content(authors)
    shared = set(own).intersection(wanted)
    return 4 * len(shared) >= len(set(wanted)) and len(own) <= 4 * max(len(wanted), 8)


def count(entries: Sequence[Entry], glossary: Glossary, *, terms_only: bool = False) -> Counts:
    named = [(spellings(entry.term, *entry.aliases), entry.definition) for entry in entries]
    right = 0
    for gold in glossary:
        wanted = spellings(gold["term"])
        texts = [text for own, text in named if wanted & own]
        right += any(terms_only or says_enough(text, gold["definition"]) for text in texts)
    return Counts(right, len(glossary), len({content(entry.term) for entry in entries}))
