"""Definition extraction. Importing this package loads neither torch nor AllenNLP: see `plugin`."""

from typing import TYPE_CHECKING, Any

from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.entry import Entry

if TYPE_CHECKING:
    from defext_allennlp.glossary.extractor import Extractor

__all__ = ["Entry", "Extractor", "InputError"]


def __getattr__(name: str) -> Any:
    # So that `defext --help` need not wait for numpy and ONNX Runtime.
    if name == "Extractor":
        from defext_allennlp.glossary.extractor import Extractor

        return Extractor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
