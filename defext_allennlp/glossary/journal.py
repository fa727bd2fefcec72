"""The results of finished files, kept beside the output until that is whole."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import beside


def stamp(file: Path) -> Optional[str]:
    """It changes when the file does. A pipe has none."""
    if not os.path.isfile(file):
        return None
    status = file.stat()
    return ascii([str(file), str(file.absolute()), status.st_size, status.st_mtime_ns])


class Journal:
    """Files go by their `stamp`. What is added counts only once its file is finished."""

    def __init__(self, database: sqlite3.Connection, identity: str) -> None:
        self._database = database
        database.executescript(
            """
            CREATE TABLE IF NOT EXISTS finished (file TEXT PRIMARY KEY, identity TEXT);
            CREATE TABLE IF NOT EXISTS items (file TEXT, item TEXT);
            CREATE INDEX IF NOT EXISTS by_file ON items (file);
            """
        )
        self._identity = ascii(identity)
        with database:
            database.execute("DELETE FROM finished WHERE identity != ?", [self._identity])
            database.execute("DELETE FROM items WHERE file NOT IN (SELECT file FROM finished)")

    def has(self, file: str) -> bool:
        return any(self._database.execute("SELECT 1 FROM finished WHERE file = ?", [file]))

    def items(self, file: str) -> Iterator[dict[str, Any]]:
        rows = self._database.execute(
            "SELECT item FROM items WHERE file = ? ORDER BY rowid", [file]
        )
        return (json.loads(item) for (item,) in rows)

    def add(self, file: str, items: Iterable[dict[str, Any]]) -> None:
        rows = ((file, json.dumps(item)) for item in items)
        self._database.executemany("INSERT INTO items VALUES (?, ?)", rows)

    def finish(self, file: str) -> None:
        with self._database:
            self._database.execute("INSERT INTO finished VALUES (?, ?)", [file, self._identity])


@contextmanager
def open_journal(output: Path, identity: str) -> Iterator[Journal]:
    """It stays behind only if the work was cut short with some file finished."""
    path = beside(output, "progress")
    is_needed = True
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds the output's text. SQLite gives its own side files the same permissions.
        path.touch(0o600)
        path.chmod(0o600)
        with closing(sqlite3.connect(path)) as database:
            # A killed process loses nothing by this, and each file is spared a wait for the disk.
            database.execute("PRAGMA synchronous = OFF")
            journal = Journal(database, identity)
            try:
                yield journal
            except BaseException:
                is_needed = any(database.execute("SELECT 1 FROM finished"))
                raise
        is_needed = False
    except BrokenPipeError:
        raise
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"Cannot write {output}, or its progress in {path}: {cause}.") from None
    finally:
        if not is_needed:
            path.unlink(missing_ok=True)
