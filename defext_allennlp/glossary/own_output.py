"""
Keeps inputs and outputs apart. A glossary that is written into a folder of documents gets a hidden
note of its checksum. While the two agree, it is not read as a document and may be replaced.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from typing import Optional, TextIO

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import beside, open_output
from defext_allennlp.documents.files import STANDARD_INPUT, format_of

_NOTE = "defext"


def is_own_output(file: Path, output: Optional[Path] = None) -> bool:
    """For a file that was found in a folder, in a run that writes to `output`."""
    if output is None and _is_behind(file, sys.stdout):
        return True
    if not format_of(file):
        return output is not None and os.path.realpath(file) == os.path.realpath(output)
    try:
        return beside(file, _NOTE).read_bytes() == _checksum(file).encode()
    except OSError:
        return False


def refuse_to_overwrite(inputs: Sequence[Path], output: Path) -> None:
    if not os.path.isfile(output):
        return
    for file in inputs:
        if file == STANDARD_INPUT:
            is_output = _is_behind(output, sys.stdin)
        else:
            is_output = os.path.isfile(file) and output.samefile(file)
        if is_output:
            was_edited = os.path.isfile(beside(output, _NOTE)) and not is_own_output(output)
            raise InputError(
                f"{output} is one of the inputs{', and was edited' * was_edited}. "
                "Write the output somewhere else."
            )


def note_own_output(output: Path, paths: Sequence[Path]) -> None:
    folder = output.parent.resolve()
    is_among_inputs = any(folder.is_relative_to(path.resolve()) for path in paths)
    if (
        (is_among_inputs or beside(output, _NOTE).exists())
        and format_of(output)
        and output.is_file()
    ):
        with open_output(beside(output, _NOTE)) as note:
            note.write(_checksum(output))


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _is_behind(file: Path, stream: TextIO) -> bool:
    """Whether the shell has redirected the stream to or from this file."""
    with suppress(OSError):
        return os.path.samestat(file.stat(), os.fstat(stream.fileno()))
    return False
