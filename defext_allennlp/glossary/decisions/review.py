"""What decisions make of a glossary."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Optional

from defext_allennlp.glossary.decisions.decision import (
    ACCEPTED,
    REJECTED,
    Decision,
    Decisions,
    plain_words,
)
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.term_key import alphabetical, closest, spelling, term_key

# The `found_by` of an entry that decisions added.
EDITOR = "editor"
# With `ACCEPTED` and `REJECTED`, the states. `CHANGED` is for a term that was accepted or edited,
# and that the text now words differently. `GONE` is for one that the text no longer defines.
UNDECIDED, EDITED, ADDED, CHANGED, GONE = "undecided", "edited", "added", "changed", "gone"


class Reviewed(NamedTuple):
    # What to give `save_decision`: the file's spelling of the term, or else the text's.
    name: str
    state: str
    decision: Decision
    # As decided. For a term that the text lacks, it has no source, and its spans are (0, 0).
    entry: Entry
    # As the text has it, with the definition that `wording` picks first. To accept it, save
    # `{"status": "accepted", "wording": found.definition}`; to pick another, that one's words.
    found: Optional[Entry]
    # A sentence for the editor, if the text has moved on since the decision.
    notice: Optional[str] = None

    @property
    def is_listed(self) -> bool:
        return not self.decision.rejects and bool(self.entry.definition)


def review(entries: Sequence[Entry], decisions: Decisions) -> list[Reviewed]:
    """
    Each merged entry, and each decided term that has none, in alphabetical order. Pass the doubtful
    entries too, so that those which the editor accepted are found.
    """
    found = review_found(entries, decisions)
    return in_order([*found, *review_missing(decisions, {item.name for item in found})])


def review_found(entries: Sequence[Entry], decisions: Decisions) -> list[Reviewed]:
    """The first half of `review`, for one of several glossaries that share the decisions."""
    decided = _decided(decisions)
    names = _names_for(entries, decided) if decided else {}
    # To reject a name that is only an alias takes it off its entry.
    unwanted = {term_key(n): n for n in decided.keys() - names.values() if decided[n].rejects}
    by_name: dict[str, list[Entry]] = {}
    items = []
    for number, entry in enumerate(entries):
        wrong = [alias for alias in entry.aliases if term_key(alias) in unwanted]
        for alias in wrong:
            by_name[unwanted[term_key(alias)]] = [replace(entry, term=alias, aliases=(), others=())]
        if wrong:
            entry = replace(entry, aliases=tuple(a for a in entry.aliases if a not in wrong))
        if number in names:
            by_name.setdefault(names[number], []).append(entry)
        else:
            decision = Decision(ignore=decisions.get(entry.term, Decision()).ignore)
            items.append(Reviewed(entry.term, UNDECIDED, decision, entry, entry))
    items += (_reviewed(name, decided[name], _joined(own)) for name, own in by_name.items())
    return in_order(items)


def review_missing(decisions: Decisions, found: Collection[str]) -> list[Reviewed]:
    """The second half. `found` holds the names that `review_found` gave."""
    items = []
    for name, decision in _decided(decisions).items():
        if name in found:
            continue
        blank = Entry(
            term=name,
            definition="",
            score=1.0,
            term_span=(0, 0),
            definition_span=(0, 0),
            context="",
            found_by=EDITOR,
        )
        is_added = decision.keeps and bool(decision.definition)
        state = ADDED if is_added and not decision.wording else GONE
        fate = " Your own definition stays in the glossary." * is_added
        notice = f"“{name}” is decided, but the text no longer defines it.{fate}"
        entry = _edited(blank, decision)
        items.append(
            Reviewed(name, state, decision, entry, None, notice if state == GONE else None)
        )
    return in_order(items)


def glossary_of(
    items: Iterable[Reviewed], threshold: float = 0, importance: float = 0
) -> list[Entry]:
    """What gets published. An entry that the editor kept need not reach the two limits."""
    entries: list[Entry] = []
    listed = [
        item
        for item in items
        if item.is_listed
        and (
            item.decision.keeps
            or (item.entry.score >= threshold and item.entry.importance >= importance)
        )
    ]
    previous = None
    for item in listed:
        others = tuple(other for other in item.entry.others if other.score >= threshold)
        entry = replace(item.entry, others=others)
        # To rename a term as another makes the two one.
        is_renamed = item.decision.rename or (previous and previous.decision.rename)
        if is_renamed and entries and spelling(entries[-1].term) == spelling(entry.term):
            entry = _joined([entries.pop(), entry])
        entries.append(entry)
        previous = item
    return entries


def rescuer(decisions: Decisions) -> Callable[[str, str], bool]:
    """Whether the editor kept this definition of this term, so that its score does not count."""
    wanted = {
        (term_key(name), plain_words(own.wording or ""))
        for name, own in decisions.items()
        if own.keeps and (own.wording or not own.definition)
    }
    return lambda term, definition: (
        bool(wanted)
        and any((term_key(term), words) in wanted for words in ("", plain_words(definition)))
    )


def _same_words(one: str, other: str) -> bool:
    return plain_words(one) == plain_words(other)


def _decided(decisions: Decisions) -> dict[str, Decision]:
    return {name: own for name, own in decisions.items() if own.keeps or own.rejects}


def in_order(items: Iterable[Reviewed]) -> list[Reviewed]:
    return sorted(
        items, key=lambda i: (alphabetical(i.entry.term), i.entry.term, bool(i.decision.rename))
    )


def _names_for(entries: Sequence[Entry], decisions: Decisions) -> dict[int, str]:
    """
    The name of each decided entry's decision, by the entry's number. Nearer spellings choose first,
    so a decision on “Service” reaches “Services” only where the text does not define both.
    """
    names: dict[int, str] = {}
    placed: dict[str, int] = {}
    for distance, name, number in sorted(_candidates(entries, decisions)):
        if number not in names and placed.setdefault(name, distance) == distance:
            names[number] = name
    return names


def _candidates(entries: Sequence[Entry], decisions: Decisions) -> Iterator[tuple[int, str, int]]:
    """How far a decision's name is from an entry's, that name, and the entry's number."""
    terms: dict[str, list[int]] = {}
    aliases: dict[str, list[int]] = {}
    for number, entry in enumerate(entries):
        terms.setdefault(term_key(entry.term), []).append(number)
        for alias in entry.aliases:
            aliases.setdefault(term_key(alias), []).append(number)
    for name, decision in decisions.items():
        alike = terms.get(term_key(name), [])
        nearest = closest(name, [entries[number].term for number in alike])
        for number in alike:
            entry = entries[number]
            if spelling(entry.term) == spelling(name):
                yield 0, name, number
            # The “Services” that was rejected may have gone, and left a sound “Service”.
            elif entry.term == nearest and not (decision.rejects and _has_changed(decision, entry)):
                yield 1, name, number
        if decision.keeps and not alike:
            # The text has taken up the new name, or now defines the term under a longer one.
            renamed = terms.get(term_key(decision.rename), []) if decision.rename else []
            yield from (
                (2, name, number) for number in (renamed or aliases.get(term_key(name), []))[:1]
            )


def _has_changed(decision: Decision, entry: Entry) -> bool:
    wording = decision.wording
    return bool(wording and not any(_same_words(s.definition, wording) for s in entry.senses))


def _joined(entries: Sequence[Entry]) -> Entry:
    first, *rest = entries
    if not rest:
        return first
    return replace(
        first,
        aliases=tuple(dict.fromkeys(alias for entry in entries for alias in entry.aliases)),
        others=(*first.others, *(sense for entry in rest for sense in entry.senses)),
    )


def _reviewed(name: str, decision: Decision, found: Entry) -> Reviewed:
    if wording := decision.wording:
        picked, *others = sorted(found.senses, key=lambda s: not _same_words(s.definition, wording))
        place = {field: getattr(picked, field) for field in _OF_A_SENSE}
        found = replace(found, **place, others=tuple(others))
    has_changed = _has_changed(decision, found)
    verb = REJECTED if decision.rejects else EDITED if decision.edits else ACCEPTED
    notice = (
        f"“{name}” has changed since it was {verb}. It was “{wording}”, "
        f"and is now “{found.definition}”."
    )
    entry = found if decision.rejects else _edited(found, decision)
    if decision.keeps and (decision.definition or not has_changed):
        entry = replace(entry, score=1.0)
    state = CHANGED if has_changed and decision.keeps else verb
    return Reviewed(name, state, decision, entry, found, notice if has_changed else None)


_OF_A_SENSE = (
    "definition kind score source term_span definition_span context found_by page heading clause"
).split()


def _edited(entry: Entry, decision: Decision) -> Entry:
    term = decision.rename or entry.term
    aliases = {spelling(alias): alias for alias in (*entry.aliases, *decision.aliases)}
    aliases.pop(spelling(term), None)
    return replace(
        entry,
        term=term,
        definition=decision.definition or entry.definition,
        aliases=tuple(aliases.values()),
        importance=1.0,
    )
