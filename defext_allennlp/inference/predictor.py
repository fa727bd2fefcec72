from collections.abc import Sequence
from typing import Protocol

from defext_allennlp.core.document import Document


class DocumentPredictor(Protocol):
    """What an exported model and an archive both offer."""

    def predict_documents(self, documents: Sequence[Document]) -> list[Document]: ...

    def link_documents(self, documents: Sequence[Document]) -> list[Document]: ...
