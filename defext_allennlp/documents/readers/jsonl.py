"""JSON lines that hold texts, read piece by piece."""

import codecs
import json
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from typing import Any, BinaryIO, Optional, cast

import webencodings

from defext_allennlp.documents.readers.records import LONE_SURROGATE, Fault, record_sources
from defext_allennlp.documents.readers.text import read_chunks
from defext_allennlp.documents.source import Source

MAX_LINE_CHARACTERS = 50_000_000

# Marks bad bytes with a character that no good ones give. "surrogateescape" fails on UTF-16.
_MARK_BAD_BYTES = "defext.mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: ("\udcff", cast(Any, error).end))


def read_json_lines(name: str, file: BinaryIO, encoding: Optional[str]) -> Iterator[Source]:
    """A source for each line."""
    chunks, _ = webencodings.iter_decode(read_chunks(file), encoding or "utf-8", _MARK_BAD_BYTES)
    lines = ((number, line) for number, line in enumerate(_lines(chunks), 1) if line.strip())
    return record_sources(name, "line", ((n, _record(line, encoding)) for n, line in lines))


def _record(line: str, encoding: Optional[str]) -> Any:
    if len(line) > MAX_LINE_CHARACTERS:
        return Fault(f"is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
    if "\0" in line:
        return Fault("holds NUL bytes (for UTF-16, give --encoding utf-16le)")
    if LONE_SURROGATE.search(line):
        return Fault(f"is not valid {encoding or 'UTF-8'} (see --encoding)")
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return Fault("is not JSON")


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """Of a line that is too long, only enough is kept to show that it is."""
    line_ends, waiting = IncrementalNewlineDecoder(None, translate=True), ""
    for chunk in chunks:
        first, *others = line_ends.decode(chunk).split("\n")
        if len(waiting) <= MAX_LINE_CHARACTERS:
            waiting += first
        *lines, waiting = waiting, *others
        yield from lines
    yield waiting
