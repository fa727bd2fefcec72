from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Optional, Self

from defext_allennlp.core.document import Document
from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM
from defext_allennlp.core.pairs import Pair, with_pairs
from defext_allennlp.inference.linking import link_nearest
from defext_allennlp.inference.pointer_inputs import WordWindow, word_windows

# Chosen on dev, for usable F1: see docs/model_card.md.
PAIR_THRESHOLD = 0.4


class PairFinder(ABC):
    """What a pointer model's archive and its export share. Each only reads windows."""

    labels = (TERM, DEFINITION, ALIAS, f"{DEFINITION}-frag")
    threshold = PAIR_THRESHOLD
    _has_context = True

    def set_options(self, context: bool, threshold: Optional[float]) -> Self:
        """Without `context`, each sentence is read alone."""
        self._has_context = context
        self.threshold = PAIR_THRESHOLD if threshold is None else threshold
        return self

    @abstractmethod
    def read_windows(self, windows: list[WordWindow]) -> list[list[Pair]]: ...

    def find_pairs(self, documents: Sequence[Document]) -> list[list[Pair]]:
        """Each document's pairs, the unlikely ones too."""
        windows = list(map(self._windows, documents))
        found = iter(self.read_windows([window for own in windows for window in own]))
        return [[pair for _ in own for pair in next(found)] for own in windows]

    def predict_documents(self, documents: Sequence[Document]) -> list[Document]:
        return [
            with_pairs(document, pairs, self.threshold)
            for document, pairs in zip(documents, self.find_pairs(documents), strict=True)
        ]

    def link_documents(self, documents: Sequence[Document]) -> list[Document]:
        """The pointer chooses its own spans, so given ones are linked by nearness."""
        return [link_nearest(replace(document, relations=None)) for document in documents]

    def _windows(self, document: Document) -> list[WordWindow]:
        count = len(document.sentences)
        runs = [range(count)] if self._has_context else [range(n, n + 1) for n in range(count)]
        return [window for run in runs for window in word_windows(document, run)]
