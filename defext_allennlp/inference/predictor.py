from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError


class DocumentPredictor(Protocol):
    """What an exported model and an archive both offer."""

    @property
    def labels(self) -> Sequence[str]:
        """The span labels that the model can give."""

    def predict_documents(self, documents: Sequence[Document]) -> list[Document]: ...

    def link_documents(self, documents: Sequence[Document]) -> list[Document]: ...


def check_finds_spans(predictor: DocumentPredictor, path: Path) -> None:
    if not predictor.labels:
        raise InputError(f"{path} only classifies sentences, and this needs terms and definitions.")
