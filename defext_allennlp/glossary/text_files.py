"""The small text files that steer a run."""

from pathlib import Path

import webencodings

from defext_allennlp.core.errors import InputError


def read_whole(path: Path) -> str:
    """UTF-8, or what a byte order mark says. Line ends stay as they are."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not valid UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{path} holds NUL bytes, so it is not text. Save the file as UTF-8.")
    return text
