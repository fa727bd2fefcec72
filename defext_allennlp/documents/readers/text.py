"""Plain text of any size, read piece by piece."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO, Optional

import webencodings

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.paragraphs import best_cut, guess_headings
from defext_allennlp.documents.source import Source

# A text of twice this is given in parts of about this size.
PART_CHARACTERS = 1_000_000

_CHUNK_BYTES = 1 << 20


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


def decode_whole(data: bytes, encoding: Optional[str]) -> str:
    return "".join(decode([data], encoding))


def read_chunks(file: BinaryIO) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK_BYTES), b"")


def read_text(name: str, file: BinaryIO, encoding: Optional[str]) -> Iterator[Source]:
    offset, headings = 0, list[tuple[int, str]]()
    for text in _parts(decode(read_chunks(file), encoding)):
        headings = [(0, heading) for _, heading in headings[-1:]] + guess_headings(text)
        yield Source(name, text, headings=headings, offset=offset)
        offset += len(text)


def _parts(chunks: Iterable[str]) -> Iterator[str]:
    waiting = ""
    for chunk in chunks:
        waiting += chunk
        while len(waiting) >= 2 * PART_CHARACTERS:
            cut = best_cut(waiting, 0, PART_CHARACTERS)
            yield waiting[:cut]
            waiting = waiting[cut:]
    yield waiting
