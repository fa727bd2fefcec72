"""Definition extraction. Importing this package loads neither torch nor AllenNLP: see `plugin`."""

import os
from typing import TYPE_CHECKING, Any

from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.entry import Entry

if TYPE_CHECKING:
    from defext_allennlp.glossary.extractor import Extractor

# Else ONNX Runtime stores a device id in the home folder and reports to Microsoft. It is set here
# because it is read on import, and every entry point and worker comes through this file.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["Entry", "Extractor", "InputError"]


def __getattr__(name: str) -> Any:
    # So that `defext --help` need not wait for numpy and ONNX Runtime.
    if name == "Extractor":
        from defext_allennlp.glossary.extractor import Extractor

        return Extractor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
