"""The records of a JSONL or Parquet file as sources, with a fault costing only its own record."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.source import Source

LONE_SURROGATE = re.compile("[\ud800-\udfff]")

_FAULTS_SHOWN = 3


class Fault(NamedTuple):
    """In place of a record. The cause follows the words "line 3"."""

    cause: str


def record_sources(name: str, unit: str, records: Iterable[tuple[int, Any]]) -> Iterator[Source]:
    """
    Each numbered record is named by its `id`, or else its number. No two get one name, since an
    entry's spans index the text that its `source` names. Faults are raised last.
    """
    faults, count = list[str](), 0
    # A temporary database spills to the disk, so memory does not grow with the file.
    with closing(sqlite3.connect("", check_same_thread=False)) as taken:
        taken.execute("CREATE TABLE names (name BLOB PRIMARY KEY) WITHOUT ROWID")
        for number, record in records:
            if isinstance(record, dict) and isinstance(record.get("text"), str):
                own = _encodable(str(number if record.get("id") is None else record["id"]))
                while not taken.execute("INSERT OR IGNORE INTO names VALUES (?)", [own]).rowcount:
                    own += f" ({unit} {number})"
                yield Source(f"{name}:{own}", _encodable(record["text"]))
                continue
            is_named = isinstance(record, Fault)
            cause = record.cause if is_named else "is not an object with a 'text' string"
            faults, count = [*faults, f"{unit} {number} {cause}"][:_FAULTS_SHOWN], count + 1
    if faults:
        more = f", and {count - len(faults)} more {unit}s are faulty" * (count > len(faults))
        raise InputError(f"{'; '.join(faults)}{more}.")


def _encodable(text: str) -> str:
    return LONE_SURROGATE.sub("\ufffd", text)
