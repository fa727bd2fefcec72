"""What every corpus reader needs: lines, file lists, and an account of its repairs."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from defext_allennlp.core.errors import InputError

logger = logging.getLogger(__name__)

Repairs = Counter[str]


def read_text(path: Path) -> str:
    """Exactly as it is stored, with its line ends and any byte-order mark."""
    try:
        return path.read_bytes().decode()
    except UnicodeDecodeError as error:
        if error.object.startswith(b"PK\3\4"):
            raise InputError(f"{path}: unpack this ZIP file, or save a workbook as CSV.") from None
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_lines(path: Path) -> list[str]:
    """Lines without trailing space, and with no blank ones at the end."""
    text = read_text(path).removeprefix("\ufeff").rstrip()
    return [line.rstrip() for line in re.split(r"\r\n?|\n", text)] if text else []


def read_json(path: Path) -> Iterator[tuple[str, object]]:
    """Each line of JSON lines, or each item of one JSON value, with the words for its place."""
    lines = read_lines(path)
    first = next(filter(None, lines), "").lstrip()
    if not re.match(r"\[\s*(\{|$)|\{$", first):
        for number, line in enumerate(lines, 1):
            if line:
                with at_line(path, number):
                    yield f"{path}, line {number}", _load_line(line)
        return
    try:
        value = json.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield f"{path}, item {number}", item


def _load_line(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg}, column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else error
        )
        raise InputError(f"expected one JSON object on each line ({cause})") from None


def is_named(file: Path, *patterns: str) -> bool:
    return any(map(Path(file.name.lower()).match, patterns))


def find_files(path: Path, *patterns: str) -> list[Path]:
    """The file itself, or the matching files at any depth of a folder, in any letter case."""
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if is_named(file, *patterns) and file.is_file() and not _is_hidden(file, path)
    )
    if not files:
        raise InputError(f"{path} holds no {' or '.join(patterns)} file.")
    return files


def _is_hidden(file: Path, root: Path) -> bool:
    return any(part.startswith(".") for part in file.relative_to(root).parts)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where an `InputError` arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def at_line(path: Path, number: int) -> AbstractContextManager[None]:
    return at(f"{path}, line {number}")


def log_repairs(source: object, repairs: Repairs) -> None:
    for kind, count in sorted((+repairs).items()):
        logger.warning("%s: %d %s", source, count, kind)
