"""What every corpus reader needs: lines, file lists, and an account of its repairs."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from defext_allennlp.core.errors import InputError

logger = logging.getLogger(__name__)

Repairs = Counter[str]


def read_lines(path: Path) -> list[str]:
    """Lines without trailing space, and with no blank ones at the end."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return [line.rstrip() for line in text.rstrip().split("\n")] if text.strip() else []


def find_files(path: Path, pattern: str) -> list[Path]:
    """The file itself, or the matching files at any depth of a folder, in any letter case."""
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if Path(file.name.lower()).match(pattern) and file.is_file() and not _is_hidden(file, path)
    )
    if not files:
        raise InputError(f"{path} holds no {pattern} file.")
    return files


def _is_hidden(file: Path, root: Path) -> bool:
    return any(part.startswith(".") for part in file.relative_to(root).parts)


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    """Say where an `InputError` arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from None


def log_repairs(source: object, repairs: Repairs) -> None:
    for kind, count in sorted((+repairs).items()):
        logger.warning("%s: %d %s", source, count, kind)
