"""A text's entries against its labels. docs/model_card.md says what each measure means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from defext_allennlp import Entry
from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.glossary.proposers.cross_references import is_cross_reference
from defext_allennlp.glossary.term_key import term_key
from defext_allennlp.inference.pointer_decoding import USABLE_OVERLAP
from tools.bundling.corpus import Record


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


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def key(name: str) -> str:
    return term_key(" ".join(words(re.sub(r" \(.*\)$", "", name))))


def names(entry: Entry) -> set[str]:
    return {key(name) for name in (entry.term, *entry.aliases)}


def overlaps(given: str, wanted: str) -> bool:
    own, other = Counter(words(given)), Counter(words(wanted))
    return 2 * (own & other).total() >= USABLE_OVERLAP * (own.total() + other.total())


def is_usable(given: str, wanted: str) -> bool:
    """Any definition will do for a cross-reference."""
    return overlaps(given, wanted) or is_cross_reference(wanted)


def labelled_definitions(record: Record) -> dict[str, list[str]]:
    text, definitions = record["text"], defaultdict(list)
    for pair in record["pairs"]:
        definitions[key(text[slice(*pair["term"])])].append(text[slice(*pair["definition"])])
    return definitions


def count_usable(record: Record, entries: Sequence[Entry]) -> Counts:
    gold = labelled_definitions(record)
    right = sum(
        any(is_usable(e.definition, own) for e in entries if term in names(e) for own in wanted)
        for term, wanted in gold.items()
    )
    return Counts(right, len(gold), max(len(entries), right))


def count_glossary(record: Record, entries: Sequence[Entry]) -> Counts:
    """Authors reword, so a quarter of their content words will do, at up to four times the size."""

    def agrees(given: str, wanted: str) -> bool:
        own, other = ([w for w in words(t) if w not in FUNCTION_WORDS] for t in (given, wanted))
        is_brief = len(own) <= 4 * max(len(other), 8)
        return is_brief and 4 * len({*own} & {*other}) >= len({*other})

    right = sum(
        any(
            key(own["term"]) in names(e) and agrees(e.definition, own["definition"])
            for e in entries
        )
        for own in record["glossary"]
    )
    return Counts(right, len(record["glossary"]), max(len(entries), right))
