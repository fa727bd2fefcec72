"""The files that `defext export` writes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from defext_allennlp.core.errors import InputError

# Format 1 holds a joint model, and format 2 a pointer model.
JOINT_FORMAT, POINTER_FORMAT = 1, 2

MANIFEST = "model.json"
TOKENIZER = "tokenizer.json"
ENCODER = "encoder.onnx"
TAGGER, LINKER = "tagger.onnx", "linker.onnx"
LOWER, UPPER, POINTER = "lower.onnx", "upper.onnx", "pointer.onnx"
# Trained after the export, and optional.
GATE = "gate.onnx"


def is_export(path: Path) -> bool:
    return any((path / name).exists() for name in (MANIFEST, ENCODER, UPPER))


def read_manifest(folder: Path) -> dict[str, Any]:
    settings = json.loads((folder / MANIFEST).read_bytes())
    if settings["format_version"] > POINTER_FORMAT:
        raise InputError(f"{folder} was exported by a newer release. Upgrade to open it.")
    return settings


@contextmanager
def opening(folder: Path) -> Iterator[None]:
    """Whatever goes wrong with one of the folder's files becomes an `InputError`."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no other base.
        raise InputError(f"{folder} is not a whole exported model: {error}") from None
