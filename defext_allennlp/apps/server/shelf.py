"""The documents that are open for review. They are read in the background, one at a time."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import Optional
from uuid import uuid4

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.journal import stamp
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.stretches import split_stretches

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class OpenDocument:
    """A file that the command was given has a `path`. An upload comes with its `sources`."""

    name: str
    path: Optional[Path] = None
    stamp: Optional[str] = None
    sources: Optional[Sequence[Source]] = None
    id: str = field(default_factory=lambda: uuid4().hex)
    # What is known so far. The lists only grow.
    senses: list[Entry] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    share_read: float = 0
    is_read: bool = False


class Shelf:
    def __init__(self, finder: Pipeline, encoding: Optional[str] = None) -> None:
        self._finder, self._encoding = finder, encoding
        self._documents: dict[str, OpenDocument] = {}
        self._lock = RLock()
        self._reader = ThreadPoolExecutor(1)

    def open_file(self, path: Path) -> None:
        # A name that is not UTF-8 could not be sent.
        name = bytes(path).decode(errors="replace")
        self.open(OpenDocument(name, path, stamp(path)))

    def open(self, document: OpenDocument) -> None:
        """It takes the place of one with the same name, as a new version."""
        with self._lock:
            self._documents[document.name] = document
        self._reader.submit(self._read, document)

    def documents(self) -> list[OpenDocument]:
        """A file that has changed on disk is opened again."""
        with self._lock:
            for document in list(self._documents.values()):
                if document.path and stamp(document.path) != document.stamp:
                    self.open_file(document.path)
            return list(self._documents.values())

    def find(self, identity: str) -> Optional[OpenDocument]:
        with self._lock:
            return next((own for own in self._documents.values() if own.id == identity), None)

    def close(self, document: OpenDocument) -> None:
        with self._lock:
            if self._is_open(document):
                del self._documents[document.name]

    def shut_down(self) -> None:
        with self._lock:
            self._documents.clear()
        self._reader.shutdown(cancel_futures=True)

    def _is_open(self, document: OpenDocument) -> bool:
        return self._documents.get(document.name) is document

    def _read(self, document: OpenDocument) -> None:
        try:
            if self._is_open(document):
                self._find_senses(document)
        except Exception as error:  # In this thread, nobody else would hear of it.
            logger.exception("Cannot read %s", document.name)
            document.errors.append(f"{document.name}: reading failed with {error!r}.")
        document.sources = document.sources or []
        document.is_read = True

    def _find_senses(self, document: OpenDocument) -> None:
        def report(error: InputError) -> None:
            logger.error("error: %s", error)
            document.errors.append(str(error))

        def sources_in(path: Path) -> Iterator[Source]:
            try:
                yield from read_sources(path, encoding=self._encoding)
            except InputError as error:
                report(error)

        if document.path:
            document.sources = list(sources_in(document.path))
        sources = document.sources or []
        total, start = sum(len(source.text) for source in sources), 0
        for source in sources:
            for stretch in split_stretches(source, report):
                if not self._is_open(document):
                    return
                document.senses += list(self._finder.entries(stretch))
                document.share_read = (start + stretch.end) / total
            start += len(source.text)
