"""The user's own list of terms."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.term_key import LONGEST_SYMBOL, closest, term_key
from defext_allennlp.glossary.text_files import read_whole


def load_terms(path: Path) -> tuple[str, ...]:
    """A term a line."""
    if terms := tidy_terms(read_whole(path).splitlines()):
        return terms
    raise InputError(f"{path} lists no terms. Write one on each line.")


def tidy_terms(lines: Iterable[str]) -> tuple[str, ...]:
    """Less blanks and repeats, and the quotation marks that a spreadsheet or a lawyer adds."""
    terms = (" ".join(line.strip().strip('"“”').split()) for line in lines)
    return tuple(dict.fromkeys(filter(None, terms)))


def best_for(terms: Sequence[str], entries: Iterable[Entry]) -> dict[str, Entry]:
    """The entry of each term that has one, with its best definition alone."""
    # An entry's own name comes before another's alias.
    entries = list(entries)
    names = [(e.term, e) for e in entries] + [(a, e) for e in entries for a in e.aliases]
    by_key: dict[str, dict[str, Entry]] = {}
    by_letters: dict[str, dict[str, Entry]] = {}
    for name, entry in names:
        by_key.setdefault(term_key(name), {}).setdefault(name, entry)
        # A list is often typed in one case: "dna", "TARN". Only a symbol needs its own.
        if len(name) > LONGEST_SYMBOL:
            by_letters.setdefault(name.casefold(), {}).setdefault(name, entry)
    best = {}
    for term in terms:
        alike = by_key.get(term_key(term)) or by_letters.get(term.casefold(), {})
        if nearest := closest(term, alike):
            best[term] = replace(alike[nearest], others=())
    return best
