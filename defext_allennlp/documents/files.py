"""Paths to sources, by the file's extension."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, Optional

import webencodings

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.included import Folder
from defext_allennlp.documents.source import Source

logger = logging.getLogger(__name__)

STANDARD_INPUT = Path("-")
# The others are read whole, and have a limit.
STREAMED = ("txt", "jsonl", "parquet")
MAX_FILE_BYTES = 500_000_000

# By name, so that a format's library is imported only when it is needed.
READERS = {
    "txt": ("text", "read_text"),
    "jsonl": ("jsonl", "read_json_lines"),
    "parquet": ("parquet", "read_parquet"),
    "md": ("markdown", "read_markdown"),
    "html": ("html", "read_html"),
    "docx": ("docx", "read_docx"),
    "epub": ("epub", "read_epub"),
    "pdf": ("pdf", "read_pdf"),
    "tex": ("latex", "read_latex"),
    "rst": ("rst", "read_rst"),
}
# The formats that include other files, and what a file that does so must hold.
_INCLUDING = {
    "tex": re.compile(rb"input|include(?!graphics)|import|subfile|loadglsentries", re.IGNORECASE),
    "rst": re.compile(rb"include ?::"),
}
_OTHER_SPELLINGS = {
    "text": "txt",
    "ndjson": "jsonl",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "latex": "tex",
    "ltx": "tex",
    "rest": "rst",
}


def format_of(path: Path) -> Optional[str]:
    extension = path.suffix.lower().removeprefix(".")
    if not extension or extension.isdigit():  # LICENSE, Apache-2.0
        return "txt"
    return extension if extension in READERS else _OTHER_SPELLINGS.get(extension)


def list_files(
    paths: Sequence[Path],
    on_error: Callable[[InputError], None],
    skip: Callable[[Path], bool] = lambda file: False,
    encoding: Optional[str] = None,
) -> list[Path]:
    """
    Each file once, with a folder replaced by the documents at any depth, less `skip`'s. A file
    that another includes is read as a part of that one.
    """
    files: dict[str, Path] = {}
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)
        for file in _documents_in(path, on_error, skip) if is_folder else [path]:
            files.setdefault(os.path.realpath(file), file)
    including = [file for file in files.values() if format_of(file) in _INCLUDING]
    for file in including if len(including) > 1 else ():
        # A part that is gone by now includes nothing that its whole does not.
        for part in _parts_of(file, encoding) if os.path.realpath(file) in files else ():
            files.pop(str(part), None)
    return list(files.values())


def _parts_of(path: Path, encoding: Optional[str]) -> set[Path]:
    """None if it cannot be read. That is reported in its turn, and its parts are read alone."""
    file_format, folder = format_of(path) or "", Folder(path)
    with suppress(Exception):
        if os.path.isfile(path):
            with path.open("rb") as file:
                data = _whole(file)
            if _INCLUDING[file_format].search(data):
                list(_reader(file_format)("", data, encoding, folder))
                return folder.parts
    return set()


def _reader(file_format: str) -> Callable[..., Iterator[Source]]:
    module, function = READERS[file_format]
    return getattr(import_module(f"{__package__}.readers.{module}"), function)


def _documents_in(
    folder: Path, on_error: Callable[[InputError], None], skip: Callable[[Path], bool]
) -> list[Path]:
    def report(error: OSError) -> None:
        on_error(InputError(f"{error.filename}: {error.strerror}."))

    files = []
    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # Word keeps a "~$" file beside each document that is open.
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    files = [file for file in files if not skip(file)]
    documents = sorted(file for file in files if format_of(file) and file.is_file())
    if not documents:
        on_error(InputError(f"{folder}: the folder holds no {', '.join(READERS)} file."))
    elif others := sorted(set(files).difference(documents)):
        logger.warning("Skipped %d files of other types, such as %s", len(others), others[0])
    return documents


def read_sources(
    path: Path,
    *,
    file_format: Optional[str] = None,
    encoding: Optional[str] = None,
    shown_as: Optional[Path] = None,
) -> Iterator[Source]:
    """One source, or one for each record, or for each part of a very long text."""
    # A name that is not UTF-8 could not be written out.
    name = (
        "<stdin>"
        if path == STANDARD_INPUT
        else os.fsencode(shown_as or path).decode(errors="replace")
    )
    file_format = file_format or format_of(path)
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb") as file:
            if file_format not in READERS:
                raise InputError(
                    f"the type {path.suffix} is not supported. Save it as one of "
                    f"{', '.join(READERS)}, or say which it is with --input-format."
                )
            read, data = _reader(file_format), file if file_format in STREAMED else _whole(file)
            if file_format in _INCLUDING:
                folder = Folder(None if path == STANDARD_INPUT else path)
                yield from _with_file_text(read(name, data, encoding, folder), data, encoding)
                folder.warn_of_missing(name)
            elif file_format == "md":
                yield from _with_file_text(read(name, data, encoding), data, encoding)
            else:
                yield from read(name, data, encoding)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except Exception as error:  # The libraries raise all kinds of error for a damaged file.
        cause = getattr(error, "strerror", None) or f"it is not a whole {file_format} file: {error}"
        raise InputError(f"{name}: {cause}.") from None


def _with_file_text(
    sources: Iterator[Source], data: Any, encoding: Optional[str]
) -> Iterator[Source]:
    text, _ = webencodings.decode(data, encoding or "utf-8")
    return (replace(source, file_text=text) for source in sources)


def _whole(file: BinaryIO) -> bytes:
    size = os.fstat(file.fileno()).st_size
    data = b"" if size > MAX_FILE_BYTES else file.read(size or MAX_FILE_BYTES + 1)
    if max(size, len(data)) > MAX_FILE_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    return data
