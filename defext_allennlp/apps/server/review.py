"""One review: the open documents and the decisions file, as the page shows them."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, Optional

from pydantic import BaseModel

from defext_allennlp.apps.server.shelf import OpenDocument, Shelf
from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.rules import check_sources, unsettled
from defext_allennlp.glossary.decisions.decision import Decision, Decisions
from defext_allennlp.glossary.decisions.loading import parse_decisions
from defext_allennlp.glossary.decisions.review import Reviewed, review
from defext_allennlp.glossary.decisions.saving import save_decision
from defext_allennlp.glossary.entry import KEY_TERM_IMPORTANCE, Entry
from defext_allennlp.glossary.merging import merge_entries, with_doubtful
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.text_files import read_whole
from defext_allennlp.glossary.writers.formats import ENDING_OF
from defext_allennlp.glossary.writers.page import entry_view

# A near miss scores less than the threshold, and at least this share of it.
NEAR_MISS = 0.5

_Fields = dict[str, str | tuple[str, ...] | None]


class Change(BaseModel):
    """Some fields of a term's decision: as the editor saw them, and as they are to be."""

    name: str
    before: _Fields
    after: _Fields


class Conflict(InputError):
    """The change would replace one that the editor has not seen."""


class Review:
    """The file is the only store of decisions, so any number of tabs and people may share it."""

    def __init__(self, pipeline: Pipeline, shelf: Shelf, file: Path) -> None:
        self.shelf, self.file = shelf, file.absolute()
        self._pipeline = pipeline
        self._saving = Lock()
        self._parsed: tuple[str, Decisions] = "", {}
        self._checker = ThreadPoolExecutor(1)
        self._checked: tuple[Sequence[OpenDocument], Optional[Future[list[Finding]]]] = [], None

    def decisions(self) -> Decisions:
        text, parsed = read_whole(self.file) if self.file.exists() else "", self._parsed
        if text != parsed[0]:
            parsed = self._parsed = text, parse_decisions(text, self.file)
        return parsed[1]

    def pipeline(self) -> Pipeline:
        return replace(self._pipeline, decisions=self.decisions())

    def save(self, changes: Sequence[Change]) -> None:
        """On return they are on disk. To repeat a change does no harm."""
        with self._saving:
            decisions = self.decisions()
            for change in changes:
                _refuse_if_overtaken(change, decisions.get(change.name, Decision()))
            for change in changes:
                save_decision(self.file, change.name, change.after)

    def state(self, known: str = "") -> Optional[dict[str, Any]]:
        """None if its revision is `known`."""
        try:
            decisions, slip = self.decisions(), None
        except InputError as error:  # A person may be halfway through an edit.
            decisions, slip = self._parsed[1], str(error)
        documents = self.shelf.documents()
        # Taken before the senses are, so that a revision never claims more than its state holds.
        unread = [own for own in documents if not own.is_read]
        listed = [
            {"id": d.id, "name": d.name, "isOpened": d.sources is not None, "errors": [*d.errors]}
            for d in documents
        ]
        done = len(documents) - sum(1 - own.share_read for own in unread)
        reading = {"name": unread[0].name, "done": done / len(documents)} if unread else None
        check = self._check(documents)
        fault = check and check.exception()
        findings = check.result() if check and not fault else None
        known_by = self.file, decisions, slip, listed, reading, check is None
        if (revision := sha256(ascii(known_by).encode()).hexdigest()) == known:
            return None

        items = self._reviewed(documents, decisions)
        # Until all is read, a term that seems gone may be still to come.
        is_whole = documents and not unread
        return {
            "revision": revision,
            "file": str(self.file),
            "slip": slip,
            "threshold": self._pipeline.threshold,
            "keyTerms": self._pipeline.key_terms,
            "keyImportance": KEY_TERM_IMPORTANCE,
            "formats": ENDING_OF,
            "documents": listed,
            "reading": reading,
            "decisions": {name: _written(own) for name, own in decisions.items()},
            "entries": _views([item for item in items if item.found or is_whole]),
            "findings": findings and [own.to_json() for own in unsettled(findings, decisions)],
            "checkFault": fault and repr(fault),
        }

    def shut_down(self) -> None:
        self._checker.shutdown(wait=False, cancel_futures=True)
        self.shelf.shut_down()

    def _reviewed(self, documents: Sequence[OpenDocument], decisions: Decisions) -> list[Reviewed]:
        pipeline = replace(self._pipeline, decisions=decisions)
        counted, near = list[Entry](), list[Entry]()
        for sense in (sense for document in documents for sense in document.senses):
            if pipeline.counts(sense.term, sense.definition, sense.score):
                counted.append(sense)
            elif sense.score >= NEAR_MISS * pipeline.threshold:
                near.append(sense)
        return review(with_doubtful(merge_entries(counted), merge_entries(near)), decisions)

    def _check(self, documents: Sequence[OpenDocument]) -> Optional[Future[list[Finding]]]:
        """The checks run once for these documents, with no decisions. None until they are done."""
        if not documents or any(document.sources is None for document in documents):
            return None
        checked, future = self._checked
        if future is None or checked != documents:
            if future:
                future.cancel()
            sources = [source for document in documents for source in document.sources or ()]
            # The shelf reports those that are not in English.
            future = self._checker.submit(check_sources, sources, on_error=lambda error: None)
            self._checked = documents, future
        return future if future.done() and not future.cancelled() else None


def _written(decision: Decision) -> dict[str, Any]:
    return {field: value for field, value in vars(decision).items() if value}


def _refuse_if_overtaken(change: Change, decision: Decision) -> None:
    for field, wanted in change.after.items():
        value = _written(decision).get(field)
        if value not in (change.before.get(field) or None, wanted or None):
            now = "; ".join(value) if isinstance(value, tuple) else value
            what = f"is now “{now}”" if now else "was removed"
            raise Conflict(f"It was changed in another tab, or by hand: its {field} {what}.")


def _views(items: Sequence[Reviewed]) -> list[dict[str, Any]]:
    views, seen = [], Counter[str]()
    for item in items:
        found, view = item.found, entry_view(item.entry)
        if found:  # A decided entry scores 1, which says nothing of how it was found.
            view["senses"][0]["score"] = found.score
        # A term and an abbreviation may share a name. No name has a tab in it.
        identity = item.name + "\t" * seen[item.name]
        seen[item.name] += 1
        text = found and {name: getattr(found, name) for name in ("term", "definition", "aliases")}
        own = {"id": identity, "name": item.name, "state": item.state, "notice": item.notice}
        views.append(view | own | {"found": text})
    return views
