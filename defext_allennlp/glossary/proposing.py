"""Passages in, proposals out. The rest of the pipeline knows nothing of models or rules."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Optional

from defext_allennlp.core.document import Document
from defext_allennlp.glossary.models import BUNDLED, load_model
from defext_allennlp.glossary.proposers.abbreviations import find_abbreviations
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.proposers.ranker import RANKER, Ranker
from defext_allennlp.glossary.proposers.skimmer import SKIMMER, Skimmer
from defext_allennlp.glossary.proposers.weighing import CANDIDATE_THRESHOLD, TERM_LEAD, weigh
from defext_allennlp.inference.predictor import DocumentPredictor


class Proposer:
    def __init__(
        self, model: DocumentPredictor, ranker: Optional[Ranker], skimmer: Optional[Skimmer]
    ) -> None:
        self._model = model
        self._ranker = ranker
        self._skimmer = skimmer

    @classmethod
    def load(cls, model: Optional[Path], *, skim: bool = True, threads: int = 0) -> "Proposer":
        """An exported model, an archive, or for `None` the bundled model."""
        path = model or BUNDLED
        ranker = Ranker(path / RANKER) if (path / RANKER).exists() else None
        lead = TERM_LEAD if ranker else 0
        predictor = load_model(path, threshold=CANDIDATE_THRESHOLD, term_lead=lead, threads=threads)
        skimmer = Skimmer(path / SKIMMER) if skim and (path / SKIMMER).exists() else None
        return cls(predictor, ranker, skimmer)

    def propose(self, passages: Sequence[Document]) -> list[list[Proposal]]:
        """The proposals of each segmented passage, in any order and of any score."""
        if self._skimmer:
            tagged = self._skimmer.predict(self._model, passages)
        else:
            tagged = self._model.predict_documents(passages)
        return [
            [*(replace(found, importance=found.score) for found in own), *find_abbreviations(text)]
            for text, own in zip(passages, weigh(tagged, self._ranker), strict=True)
        ]
