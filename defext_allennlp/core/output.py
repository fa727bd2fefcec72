"""Writing a file or a folder whole or not at all."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Optional, TextIO

from defext_allennlp.core.errors import InputError


def beside(path: Path, ending: str) -> Path:
    """A hidden name next to `path`, short enough for any file system."""
    return path.with_name(f".{path.name[:50]}.{ending}")


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """
    A free path, out of other users' reach, at which to make a file or a folder. If the block ends
    well, that takes the place of `path`, with its permissions. A folder replaces only an empty one.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".partial", beside(path, "").name, path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        _copy_permissions(path, draft)
        draft.replace(path)


def _copy_permissions(old: Path, new: Path) -> None:
    if not old.exists():
        return
    status = old.stat()
    mode = stat.S_IMODE(status.st_mode)
    if status.st_gid != new.stat().st_gid:
        try:
            os.chown(new, -1, status.st_gid)
        except OSError:  # What one group was allowed must not pass to another.
            mode &= ~stat.S_IRWXG
    new.chmod(mode)


@contextmanager
def open_output(path: Optional[Path]) -> Iterator[TextIO]:
    """Standard output, or a file that takes the place of the old one only once it is whole."""
    try:
        if path is None:
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
            yield sys.stdout
            sys.stdout.flush()
        elif path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
        else:
            with staged(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                _copy_permissions(path, draft)
                yield file
            _remove_leftovers(path.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path or 'the output'}: {error.strerror}.") from None


def _remove_leftovers(path: Path) -> None:
    """A run that was killed could not clear up after itself."""
    for scratch in path.parent.glob(f"{escape(beside(path, '').name)}*.partial"):
        if os.path.isfile(scratch / path.name):
            shutil.rmtree(scratch, ignore_errors=True)
