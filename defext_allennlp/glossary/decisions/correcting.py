"""Decisions as corrections to labels. A label is a stretch of the text, so only its words count."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.records import Record
from defext_allennlp.glossary.decisions.decision import Decision, Decisions, plain_words
from defext_allennlp.glossary.decisions.review import EDITOR, Reviewed
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.term_key import spelling, term_key
from defext_allennlp.glossary.uses import TermIndex


class Corrections:
    def __init__(self, decisions: Decisions, items: Sequence[Reviewed]) -> None:
        """`items` are the reviewed entries of the text whose proposals will be corrected."""
        self._written = {n: d for n, d in decisions.items() if d.keeps and d.definition}
        self._by_spelling: dict[str, Reviewed] = {}
        self._by_key: dict[str, Reviewed] = {}
        for item in items:
            for sense in item.found.senses if item.found else ():
                self._by_spelling.setdefault(spelling(sense.term), item)
                self._by_key.setdefault(term_key(sense.term), item)

    def applied(self, passage: Document, proposals: Iterable[Proposal]) -> list[Proposal]:
        words = plain_words(passage.text)
        written = {
            name: proposal
            for name, decision in self._written.items()
            if plain_words(decision.definition or "") in words
            and (proposal := _located(passage, name, decision))
        }
        kept = []
        for proposal in proposals:
            term = " ".join(passage.text_of(proposal.term).split())
            item = self._by_spelling.get(spelling(term)) or self._by_key.get(term_key(term))
            if not item:
                kept.append(proposal)
            elif own := written.get(item.name):
                aliases = _distinct([*own.aliases, *proposal.aliases])
                written[item.name] = replace(own, aliases=aliases, kind=proposal.kind)
            elif not item.decision.rejects:
                kept.append(_confirmed(passage, proposal, item))
        return [*kept, *written.values()]


def _confirmed(passage: Document, proposal: Proposal, item: Reviewed) -> Proposal:
    if not item.decision.keeps or not item.found:
        return proposal
    wording = item.decision.wording or item.found.definition
    if plain_words(passage.text_of(proposal.definition)) == plain_words(wording):
        proposal = replace(proposal, score=1.0, importance=1.0)
    return _with_names(passage, proposal, item.decision)


def _located(passage: Document, name: str, decision: Decision) -> Optional[Proposal]:
    """The editor's definition, if the passage has both its words and the term."""
    words = re.findall(r"[^\s‐‑–-]+", (decision.definition or "").rstrip("."))
    pattern = r"[\s‐‑–-]+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words)
    match = re.search(rf"(?<!\w){pattern}(?!\w)", passage.text, re.IGNORECASE)
    if not match or not match[0]:
        return None
    definition = Span("", *match.span())
    places = [own for own in _places(passage, name) if not own.overlaps(definition)]
    if not places:
        return None
    proposal = Proposal(_nearest(places, definition), definition, (), 1.0, EDITOR, 1.0)
    return _with_names(passage, proposal, decision)


def _with_names(passage: Document, proposal: Proposal, decision: Decision) -> Proposal:
    """A new name moves the term's bounds. An alias counts only in the term's own sentence."""
    renamed = _places(passage, decision.rename or "")
    term = next(filter(proposal.term.overlaps, renamed), proposal.term)
    aliases = list(proposal.aliases)
    for alias in decision.aliases:
        if places := [
            own
            for own in _places(passage, alias)
            if passage.sentence_index(own) == passage.sentence_index(term)
            and not own.overlaps(term)
            and not own.overlaps(proposal.definition)
        ]:
            aliases.append(_nearest(places, term))
    return replace(proposal, term=term, aliases=_distinct(aliases))


def _places(passage: Document, name: str) -> list[Span]:
    index: TermIndex[str] = TermIndex()
    index.add(name, name)
    return [Span("", own.start, own.end) for own in index.find(passage.text)] if name else []


def _nearest(spans: Iterable[Span], other: Span) -> Span:
    return min(spans, key=lambda own: max(own.start - other.end, other.start - own.end))


def _distinct(spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple({span.place: span for span in spans}.values())


class Unlabelled:
    """Watches records go by, to tell which kept terms they do not show as decided."""

    def __init__(self, decisions: Decisions) -> None:
        self._waiting: dict[str, list[str]] = {}
        self._decisions = decisions
        for name, decision in decisions.items():
            if decision.keeps:
                words = decision.definition or decision.wording
                key = plain_words(words) if words else term_key(decision.rename or name)
                self._waiting.setdefault(key, []).append(name)

    def seen(self, record: Record) -> Record:
        for span in record["spans"] if self._waiting else ():
            self._waiting.pop(plain_words(span["text"]), None)
            self._waiting.pop(term_key(span["text"]), None)
        return record

    def notices(self) -> Iterator[str]:
        for name in (name for names in self._waiting.values() for name in names):
            decision = self._decisions[name]
            words = decision.definition or decision.wording
            cause = f"has it with the words “{words}”" if words else "seems to define it"
            yield f"“{name}” is not labelled as decided, since no passage {cause}."
