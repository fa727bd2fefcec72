from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from unicodedata import normalize

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.names import is_abbreviation, name_key, plurals


def merge_entries(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each term, in alphabetical order. The best keeps the rest as its `others`."""
    # A sense that recurs is kept once, so that memory grows with the glossary and not the text.
    senses: defaultdict[str, dict[object, Entry]] = defaultdict(dict)
    for entry in entries:
        own = senses[name_key(entry.term)]
        for sense in (replace(entry, others=()), *entry.others):
            wording = sense.source, sense.term, sense.definition, sense.aliases
            if sense.score > own.setdefault(wording, sense).score:
                own[wording] = sense
    groups = {key: list(own.values()) for key, own in senses.items()}

    for key in list(groups):
        for plural in plurals(key):
            if key in groups and plural in groups:
                groups[key] += groups.pop(plural)

    owners = defaultdict(set)
    for key, group in groups.items():
        for alias in (alias for entry in group for alias in entry.aliases):
            if is_abbreviation(alias):
                owners[name_key(alias.removesuffix("s"))].add(key)
    for short, (owner, *rivals) in owners.items():
        for key in (short, f"{short}s"):
            # "led" is not "LED", and an abbreviation of two terms belongs to neither.
            is_short = key in groups and all(is_abbreviation(e.term) for e in groups[key])
            if is_short and not rivals and owner != key and owner in groups:
                groups[owner] += groups.pop(key)

    return sorted(map(_merged, groups.values()), key=lambda e: normalize("NFKD", name_key(e.term)))


def merge_each_source(entries: Iterable[Entry]) -> Iterator[Entry]:
    for _, own in groupby(entries, key=lambda entry: entry.source):
        yield from merge_entries(own)


def _merged(group: list[Entry]) -> Entry:
    distinct: dict[object, Entry] = {}
    for entry in sorted(group, key=lambda entry: -entry.score):
        distinct.setdefault((entry.source, entry.definition.casefold()), entry)
    best, *others = distinct.values()

    names = [name for entry in (best, *group) for name in (entry.term, *entry.aliases)]
    kept: dict[str, str] = {}
    for name in names:
        key = name_key(name)
        if not any(key in (known, *plurals(known)) or known in plurals(key) for known in kept):
            kept[key] = name
    return replace(best, aliases=tuple(kept.values())[1:], others=tuple(others))
