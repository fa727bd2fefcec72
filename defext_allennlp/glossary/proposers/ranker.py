"""How likely a candidate is to be an entry in the author's own glossary."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.proposers.features import Candidate, describe

RANKER = "ranker.npz"

_ARRAYS = ("names", "features", "bias")


class Ranker:
    """Logistic regression. It reads one tagger's scores, and so fits only that model."""

    def __init__(self, file: Path) -> None:
        try:
            with np.load(file) as stored:
                self._weights = {name: stored[name] for name in _ARRAYS}
        except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
            raise InputError(f"{file.parent} is not a whole exported model: {error}") from None

    def score(
        self, passages: Sequence[Document], groups: Sequence[Sequence[Candidate]]
    ) -> np.ndarray:
        """A probability for every candidate of every group."""
        names = self._weights["names"]
        features = np.array([[row[name] for name in names] for row in describe(passages, groups)])
        logits = features @ self._weights["features"] + self._weights["bias"]
        return 1 / (1 + np.exp(-logits))
