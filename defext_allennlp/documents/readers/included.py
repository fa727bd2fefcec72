"""The files that a document includes, which must lie in its own folder or below it."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.text import decode_whole

logger = logging.getLogger(__name__)

MAX_INCLUDED_BYTES = 100_000_000
# Files that each include the next one twice grow without bound. Reading a file again costs its
# length and a fixed charge, out of an allowance of this many characters.
_REPEAT_CHARGE, _REPEAT_ALLOWANCE = 1000, 2_000_000


class Folder:
    """A document with no `path`, such as standard input, can include nothing."""

    def __init__(self, path: Optional[Path] = None) -> None:
        self._root = Path(os.path.realpath(path.parent)) if path else None
        self._document = Path(os.path.realpath(path)) if path else None
        # The files whose whole text the document takes in.
        self.parts: set[Path] = set()
        self.missing: dict[str, None] = {}
        self._texts: dict[Path, str] = {}
        self._repeated = 0

    def find(self, *names: str, beside: Optional[Path] = None) -> Optional[Path]:
        """The first that is a file in the folder, once links are followed, and is not hidden."""
        if not self._root:
            return None
        for name in names:
            path = Path(os.path.realpath((beside.parent if beside else self._root) / name))
            is_hidden = any(part.startswith(".") for part in path.parts[len(self._root.parts) :])
            if path.is_relative_to(self._root) and not is_hidden and os.path.isfile(path):
                return path
        return None

    def read(self, path: Path, encoding: Optional[str], inside: Sequence[Path] = ()) -> str:
        """`inside` are the included files that are being read."""
        if path == self._document or path in inside:
            raise InputError(f"{path.name} includes itself.")
        if path in self._texts:
            self._repeated += len(self._texts[path]) + _REPEAT_CHARGE
            if self._repeated > _REPEAT_ALLOWANCE:
                raise InputError(f"it includes {path.name} too many times.")
        elif path.stat().st_size > MAX_INCLUDED_BYTES:
            raise InputError(f"{path.name} is larger than {MAX_INCLUDED_BYTES:,} bytes.")
        else:
            try:
                self._texts[path] = decode_whole(path.read_bytes(), encoding)
            except InputError as error:
                raise InputError(f"in {path.name}, {error}") from None
        return self._texts[path]

    def warn_of_missing(self, name: str) -> None:
        if self.missing:
            logger.warning(
                "%s: read without what it includes that is not in its folder: %s",
                name,
                ", ".join(map(repr, list(self.missing)[:5])) + ", …" * (len(self.missing) > 5),
            )
