"""What `--model` may name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Optional, Protocol

from defext_allennlp.core.document import Document
from defext_allennlp.extraction.archive import load_predictor
from defext_allennlp.extraction.exported import ENCODER, MANIFEST, ExportedModel

BUNDLED = Path(__file__).parent.parent / "bundled"


class DocumentPredictor(Protocol):
    def predict_documents(self, documents: Sequence[Document]) -> list[Document]: ...

    def link_documents(self, documents: Sequence[Document]) -> list[Document]: ...


def load_model(
    path: Optional[Path] = None,
    *,
    context: bool = True,
    threshold: Optional[float] = None,
    term_lead: float = 0,
    threads: int = 0,
    needs_spans: bool = True,
) -> DocumentPredictor:
    """An exported model, an archive, or without `path` the bundled model. See `CrfDecoder`."""
    path = path or BUNDLED
    if (path / MANIFEST).exists() or (path / ENCODER).exists():
        return ExportedModel(
            path, context=context, threshold=threshold, term_lead=term_lead, threads=threads
        )
    return load_predictor(path, context=context, threshold=threshold, needs_spans=needs_spans)
