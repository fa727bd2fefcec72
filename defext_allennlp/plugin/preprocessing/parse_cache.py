import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import astuple
from pathlib import Path

from defext_allennlp.core.document import Parse

logger = logging.getLogger(__name__)

Words = tuple[str, ...]


class ParseCache:
    """Parses on disk, under a hash of the pipeline's version and the words. No text is kept."""

    def __init__(self, path: Path, pipeline_version: str) -> None:
        self._path = path
        self._pipeline_version = pipeline_version

    def load(self, sentences: Iterable[Words]) -> dict[Words, Parse]:
        found = {}
        with self._optional(), closing(self._connect()) as database:
            for words in sentences:
                query = "SELECT parse FROM parses WHERE key = ?"
                if row := database.execute(query, [self._key(words)]).fetchone():
                    found[words] = Parse(*map(tuple, json.loads(row[0])))
        return found

    def save(self, parses: Mapping[Words, Parse]) -> None:
        rows = [(self._key(words), json.dumps(astuple(parse))) for words, parse in parses.items()]
        with self._optional(), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)

    def _key(self, words: Words) -> bytes:
        return hashlib.sha256(json.dumps([self._pipeline_version, words]).encode()).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=60)
        database.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse TEXT)")
        return database

    @contextmanager
    def _optional(self) -> Iterator[None]:
        """A read-only or damaged cache costs time, and nothing else."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            logger.warning("Cannot use the parse cache %s: %s", self._path, error)
