"""JSON lines that hold texts, read piece by piece."""

import json
import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from typing import Any, BinaryIO, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.text import decode, read_chunks
from defext_allennlp.documents.source import Source

MAX_LINE_CHARACTERS = 50_000_000

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json_lines(name: str, file: BinaryIO, encoding: Optional[str]) -> Iterator[Source]:
    """A source for each line. Faults are raised last."""
    faults, count = list[str](), 0
    for number, line in enumerate(_lines(decode(read_chunks(file), encoding)), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            fault = "is not JSON"
        else:
            if source := record_source(name, number, record):
                yield source
                continue
            fault = "is not an object with a 'text' string"
        count += 1
        faults = [*faults, f"line {number} {fault}"][:3]
    if faults:
        more = f", and {count - 3} more lines are faulty" if count > 3 else ""
        raise InputError(f"{'; '.join(faults)}{more}.")


def record_source(name: str, number: int, record: Any) -> Optional[Source]:
    """Named by the record's `id`, or else its number. `None` if it has no `text`."""
    if not (isinstance(record, dict) and isinstance(record.get("text"), str)):
        return None
    own = number if record.get("id") is None else record["id"]
    label, text = (_LONE_SURROGATE.sub("\ufffd", s) for s in (f"{name}:{own}", record["text"]))
    return Source(label, text)


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    line_ends, waiting = IncrementalNewlineDecoder(None, translate=True), ""
    for chunk in chunks:
        *lines, waiting = (waiting + line_ends.decode(chunk)).split("\n")
        yield from lines
        if len(waiting) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"a line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters."
            )
    yield waiting
