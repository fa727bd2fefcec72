"""Plain text, and JSON lines that hold it."""

import json
import re
from collections.abc import Iterator
from typing import Optional

import webencodings

from defext_allennlp.core.errors import InputError
from defext_allennlp.sources.source import Source

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, encoding: Optional[str]) -> str:
    """A byte order mark overrules `encoding`, and is dropped. Line ends stay as they are."""
    try:
        text, _ = webencodings.decode(data, encoding or "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not valid {encoding or 'UTF-8'}. Save the file as UTF-8, or name its "
            "encoding, as in --encoding windows-1252."
        ) from None
    if "\0" in text:
        raise InputError(
            "it holds NUL bytes, so it is not text, or is UTF-16 without a byte order mark. "
            "For that, give --encoding utf-16le."
        )
    return text


def read_text(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    yield Source(name, decode(data, encoding))


def read_json_lines(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    """A source for each line, named by its `id` or else its number. Faults are raised last."""
    faults = []
    for number, line in enumerate(re.split(r"\r\n?|\n", decode(data, encoding)), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            faults.append(f"line {number} is not JSON")
            continue
        if isinstance(record, dict) and isinstance(record.get("text"), str):
            parts = f"{name}:{record.get('id', number)}", record["text"]
            label, text = (_LONE_SURROGATE.sub("\ufffd", part) for part in parts)
            yield Source(label, text)
        else:
            faults.append(f"line {number} is not an object with a 'text' string")
    if faults:
        more = f", and {len(faults) - 3} more lines are faulty" if len(faults) > 3 else ""
        raise InputError(f"{'; '.join(faults[:3])}{more}.")
