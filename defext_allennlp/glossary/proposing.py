"""Passages in, proposals out. The rest of the pipeline knows nothing of models or formulas."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Optional

from defext_allennlp.core.document import Document
from defext_allennlp.glossary.models import BUNDLED, load_model
from defext_allennlp.glossary.proposers.abbreviations import find_abbreviations
from defext_allennlp.glossary.proposers.formulas import match_formulas
from defext_allennlp.glossary.proposers.lookalikes import defines_nothing
from defext_allennlp.glossary.proposers.model import CANDIDATE_THRESHOLD, model_proposals
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.proposers.skimmer import SKIMMER, Skimmer
from defext_allennlp.inference.pair_finder import PairFinder
from defext_allennlp.inference.predictor import DocumentPredictor

# From this score up a formula's bounds stand, since a confident model may still cut a list short.
_SURE_FORMULA = 0.85


class Proposer:
    def __init__(self, model: DocumentPredictor, skimmer: Optional[Skimmer]) -> None:
        self._model = model
        self._skimmer = skimmer

    @classmethod
    def load(cls, model: Optional[Path], *, skim: bool = True, threads: int = 0) -> "Proposer":
        """An exported model, an archive, or for `None` the bundled model."""
        path = model or BUNDLED
        predictor = load_model(path, threshold=CANDIDATE_THRESHOLD, threads=threads)
        skims = skim and isinstance(predictor, PairFinder) and (path / SKIMMER).exists()
        return cls(predictor, Skimmer(path / SKIMMER) if skims else None)

    def propose(self, passages: Sequence[Document]) -> list[list[Proposal]]:
        """The proposals of each segmented passage, in any order and of any score."""
        parts = [
            list(self._skimmer.worth_reading(passage)) if self._skimmer else [passage]
            for passage in passages
        ]
        found = iter(model_proposals(self._model, [part for own in parts for part in own]))
        return [
            combined(passage, [proposal for _ in own for proposal in next(found)])
            for passage, own in zip(passages, parts, strict=True)
        ]


def combined(passage: Document, modelled: list[Proposal]) -> list[Proposal]:
    """The model's proposals with the rules', and one for each term where both found it."""
    kept = [proposal for proposal in modelled if not defines_nothing(passage, proposal)]
    ruled = []
    for formula in match_formulas(passage):
        names = (formula.term, *formula.aliases)
        rivals = [own for own in kept if any(map(own.term.overlaps, names))]
        if formula.score >= _SURE_FORMULA or all(own.score <= formula.score for own in rivals):
            kept = [own for own in kept if own not in rivals]
            # An author who defines by formula has chosen the term.
            ruled.append(replace(formula, importance=formula.score))
    return [*kept, *ruled, *find_abbreviations(passage)]
