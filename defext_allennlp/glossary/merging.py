"""The definitions that were found, as one entry for each term."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Optional, TypeVar

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.importance import with_authors_choice
from defext_allennlp.glossary.proposers.cross_references import is_cross_reference
from defext_allennlp.glossary.proposers.markup_wording import pointed_to
from defext_allennlp.glossary.proposers.proposal import ABBREVIATION_KIND, MARKUP, MODEL
from defext_allennlp.glossary.term_key import alphabetical, is_short_form, spelling, term_key

Key = TypeVar("Key", bound=Hashable)

_BEFORE_SENTENCE = re.compile(r"(?:^[^\w\"“‘'«]*|[.!?] )$")


@dataclass
class _Term:
    """A sense is an entry with one definition, and no `others`."""

    senses: list[Entry]
    aliases: list[str] = field(default_factory=list)


def merge_entries(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each term, in alphabetical order. The best keeps the rest as its `others`."""
    senses = with_authors_choice(_senses(entries))
    abbreviations = [sense for sense in senses if sense.kind == ABBREVIATION_KIND]
    by_key = _grouped((s for s in senses if s.kind != ABBREVIATION_KIND), _key)
    terms = {key: _told_apart(own) for key, own in by_key.items()}
    long_forms = _LongForms(senses)
    _join_short_terms(terms, long_forms)
    _follow_pointers(terms)

    expanded = {
        (key, term_key(long)): term
        for key, own in terms.items()
        for term in own
        for sense in term.senses
        if (long := long_forms.of(key, sense.source))
    }
    homeless = []
    for abbreviation in abbreviations:
        short, long = abbreviation.term, abbreviation.definition
        if term_key(long) in terms:
            _spelled_as(long, terms[term_key(long)]).aliases.append(short)
        elif term := expanded.get((term_key(short), term_key(long))):
            term.aliases.append(long)
        else:
            homeless.append(abbreviation)

    found = [term for own in terms.values() for term in own if term.senses]
    found += map(_Term, _grouped(homeless, _key).values())
    return _in_order(map(_merged, found))


def with_doubtful(entries: Sequence[Entry], doubtful: Iterable[Entry]) -> list[Entry]:
    """Adds merged entries that scored too little, and changes nothing else in the glossary."""
    by_key = _grouped(doubtful, _key)
    extended = []
    for entry in entries:
        senses = (s for e in by_key.pop(_key(entry), ()) for s in e.senses)
        extended.append(replace(entry, others=(*entry.others, *senses)))
    return _in_order([*extended, *(entry for own in by_key.values() for entry in own)])


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (alphabetical(entry.term), entry.term))


def _key(sense: Entry) -> str:
    return term_key(sense.term)


def _grouped(senses: Iterable[Entry], key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
    groups: dict[Key, list[Entry]] = {}
    for sense in senses:
        groups.setdefault(key(sense), []).append(sense)
    return groups


def _senses(entries: Iterable[Entry]) -> list[Entry]:
    """One that recurs is kept once, so that memory grows with the glossary and not the text."""
    kept: dict[object, Entry] = {}
    for sense in (sense for entry in entries for sense in entry.senses):
        wording = sense.source, sense.kind, sense.term, sense.definition, sense.aliases
        known = kept.get(wording, sense)
        best = sense if sense.score > known.score else known
        kept[wording] = replace(best, importance=max(sense.importance, known.importance))
    return sorted(kept.values(), key=lambda sense: -sense.score)


def _told_apart(senses: list[Entry]) -> list[_Term]:
    """Senses with one key are one term, unless some text defines two spellings differently."""
    certain = {spelling(sense.term) for sense in senses if not opens_sentence(sense)}

    def as_written(sense: Entry) -> str:
        name = spelling(sense.term)
        return name if name in certain else name[:1].lower() + name[1:]

    formal = {as_written(sense) for sense in senses if sense.found_by != MODEL}
    plain = min(filter(str.islower, map(as_written, senses)), default="")

    def spelled(sense: Entry) -> str:
        """Running text speaks of a moon and of moons, and means one thing."""
        name = as_written(sense)
        return plain if name.islower() and name not in formal else name

    for own in _grouped(senses, lambda sense: sense.source).values():
        spellings = _grouped(own, spelled).values()
        if len({frozenset(s.definition.casefold() for s in same) for same in spellings}) > 1:
            return list(map(_Term, _grouped(senses, spelled).values()))
    return [_Term(senses)]


def opens_sentence(sense: Entry) -> bool:
    """If so, a first capital says nothing of how the term is spelled."""
    before, found, _ = sense.context.partition(sense.term)
    return bool(found and _BEFORE_SENTENCE.search(before))


def _spelled_as(name: str, terms: list[_Term]) -> _Term:
    return next((t for t in terms if spelling(t.senses[0].term) == spelling(name)), terms[0])


class _LongForms:
    """What the short forms stand for, in each source."""

    def __init__(self, senses: Iterable[Entry]) -> None:
        # The long forms by their keys.
        self._anywhere: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._in_source: defaultdict[object, dict[str, str]] = defaultdict(dict)
        for sense in senses:
            for short, long in abbreviations_in(sense):
                key = term_key(short)
                self._anywhere[key][term_key(long)] = long
                self._in_source[key, sense.source][term_key(long)] = long

    def of(self, key: str, source: Optional[str]) -> Optional[str]:
        """The source's own word comes first. A short form of two names belongs to neither."""
        forms = self._in_source.get((key, source)) or self._anywhere.get(key, {})
        return next(iter(forms.values())) if len(forms) == 1 else None


def abbreviations_in(sense: Entry) -> list[tuple[str, str]]:
    """Each short form with its long form."""
    if sense.kind == ABBREVIATION_KIND:
        return [(sense.term, sense.definition)]
    if is_short_form(sense.term):
        return [(sense.term, alias) for alias in sense.aliases if not is_short_form(alias)]
    return [(alias, sense.term) for alias in sense.aliases if is_short_form(alias)]


def _join_short_terms(terms: dict[str, list[_Term]], long_forms: _LongForms) -> None:
    """A definition of "LED" is one of "light-emitting diode", if that has an entry."""
    for key in list(terms):
        for term in terms[key]:
            senses, term.senses = term.senses, []
            for sense in senses:
                long = long_forms.of(key, sense.source)
                is_joined = long and term_key(long) != key and term_key(long) in terms
                home = _spelled_as(long, terms[term_key(long)]) if long and is_joined else term
                home.senses.append(sense)
        _drop_empty(terms, key)


def _drop_empty(terms: dict[str, list[_Term]], key: str) -> None:
    terms[key] = [term for term in terms[key] if term.senses]
    if not terms[key]:
        del terms[key]


def _follow_pointers(terms: dict[str, list[_Term]]) -> None:
    """A glossary's "Cwm: See corrie" is another name for corrie, if that has an entry."""
    homes: dict[str, _Term] = {}
    pointers: list[tuple[_Term, Entry]] = []
    for key, own in terms.items():
        for term in own:
            for sense in term.senses:
                if _target(sense):
                    pointers.append((term, sense))
                    continue
                homes[key] = term
                for alias in sense.aliases:
                    homes.setdefault(term_key(alias), term)
    for term, sense in pointers:
        # "See Write-ahead log (WAL)" repeats a headword that was two names.
        keys = term_key(_target(sense)), term_key(_target(sense).partition(" (")[0])
        if home := next((homes[key] for key in keys if key in homes), None):
            home.aliases += [sense.term, *sense.aliases]
            term.senses.remove(sense)
    for key in list(terms):
        _drop_empty(terms, key)


def _target(sense: Entry) -> str:
    return pointed_to(sense.definition) if sense.found_by == MARKUP else ""


def _rank(sense: Entry) -> tuple[bool, bool, float]:
    """What the author set out as a definition comes before any that was only found."""
    is_pointer = is_cross_reference(sense.definition) or bool(_target(sense))
    return is_pointer, sense.found_by != MARKUP, -sense.score


def _merged(term: _Term) -> Entry:
    # A cross-reference comes last, and is needless if its own text gives the meaning.
    ranked = sorted(term.senses, key=_rank)
    defining = {s.source for s in ranked if not is_cross_reference(s.definition)}
    distinct: dict[object, Entry] = {}
    for sense in ranked:
        if not (sense.source in defining and is_cross_reference(sense.definition)):
            is_name = sense.kind == ABBREVIATION_KIND
            wording = term_key(sense.definition) if is_name else sense.definition.casefold()
            distinct.setdefault((sense.source, wording), sense)
    best, *others = distinct.values()

    names: dict[str, str] = {}
    for name in (*(n for s in (best, *ranked) for n in (s.term, *s.aliases)), *term.aliases):
        if name != best.definition or name == best.term:
            names.setdefault(term_key(name), name)
    return replace(
        best,
        aliases=tuple(names.values())[1:],
        importance=max(sense.importance for sense in ranked),
        others=tuple(others),
    )
