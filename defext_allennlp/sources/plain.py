"""Plain text, and JSON lines that hold it. Both are read piece by piece, and may be of any size."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from typing import Any, BinaryIO, Optional

import webencodings

from defext_allennlp.core.errors import InputError
from defext_allennlp.sources.paragraphs import best_cut, guess_headings
from defext_allennlp.sources.source import Source

MAX_LINE_CHARACTERS = 50_000_000
# A text of twice this is given in parts of about this size.
PART_CHARACTERS = 1_000_000

_CHUNK_BYTES = 1 << 20
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(chunks: Iterable[bytes], encoding: Optional[str]) -> Iterator[str]:
    """A byte order mark overrules `encoding`, and is dropped. Line ends stay as they are."""
    lines = 0
    try:
        for text in webencodings.iter_decode(chunks, encoding or "utf-8", errors="strict")[0]:
            if "\0" in text:
                raise InputError(
                    "it holds NUL bytes, so it is not text, or is UTF-16 without a byte order "
                    "mark. For that, give --encoding utf-16le."
                )
            lines += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line = lines + error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not valid {encoding or 'UTF-8'}. Save the file as UTF-8, or name its "
            "encoding, as in --encoding windows-1252."
        ) from None


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK_BYTES), b"")


def read_text(name: str, file: BinaryIO, encoding: Optional[str]) -> Iterator[Source]:
    offset, headings = 0, list[tuple[int, str]]()
    for text in _parts(decode(_chunks(file), encoding)):
        headings = [(0, heading) for _, heading in headings[-1:]] + guess_headings(text)
        yield Source(name, text, headings=headings, offset=offset)
        offset += len(text)


def _parts(chunks: Iterable[str]) -> Iterator[str]:
    """The last part is never short, since it would be weighed as a short text is."""
    waiting = ""
    for chunk in chunks:
        waiting += chunk
        while len(waiting) >= 2 * PART_CHARACTERS:
            cut = best_cut(waiting, 0, PART_CHARACTERS)
            yield waiting[:cut]
            waiting = waiting[cut:]
    yield waiting


def read_json_lines(name: str, file: BinaryIO, encoding: Optional[str]) -> Iterator[Source]:
    """A source for each line. Faults are raised last."""
    faults, count = list[str](), 0
    for number, line in enumerate(_lines(decode(_chunks(file), encoding)), 1):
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
