"""Writing a file whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path
from typing import Optional, TextIO

from defext_allennlp.core.errors import InputError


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
            with _staged(path.resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path or 'the output'}: {error.strerror}.") from None


@contextmanager
def _staged(path: Path) -> Iterator[TextIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{path.name[:50]}.{os.getpid()}.partial")
    try:
        with staged.open("w", encoding="utf-8", newline="") as file:
            yield file
        if path.exists():
            shutil.copymode(path, staged)
        staged.replace(path)
        # A run that was killed could not clear up after itself.
        for stale in path.parent.glob(f".{escape(path.name[:50])}.[0-9]*.partial"):
            stale.unlink(missing_ok=True)
    finally:
        staged.unlink(missing_ok=True)
