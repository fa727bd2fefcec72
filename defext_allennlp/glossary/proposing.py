"""Passages in, proposals out. The rest of the pipeline knows nothing of models or formulas."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Optional

from defext_allennlp.core.document import Document
from defext_allennlp.glossary.models import load_model
from defext_allennlp.glossary.proposers.abbreviations import find_abbreviations
from defext_allennlp.glossary.proposers.formula_table import BETTER_THAN_THE_MODEL
from defext_allennlp.glossary.proposers.formulas import match_each
from defext_allennlp.glossary.proposers.lookalikes import defines_nothing
from defext_allennlp.glossary.proposers.model import CANDIDATE_THRESHOLD, model_proposals
from defext_allennlp.glossary.proposers.proposal import MODEL, Proposal
from defext_allennlp.inference.pair_finder import PairFinder
from defext_allennlp.inference.predictor import DocumentPredictor

# From this score up a formula's bounds stand, since a confident model may still cut a list short.
_SURE_FORMULA = 0.85


class Proposer:
    def __init__(self, model: DocumentPredictor) -> None:
        self._model = model

    @classmethod
    def load(cls, model: Optional[Path], *, skim: bool = True, threads: int = 0) -> "Proposer":
        """An exported model, an archive, or for `None` the bundled model."""
        return cls(load_model(model, threshold=CANDIDATE_THRESHOLD, threads=threads, skim=skim))

    def propose(self, passages: Sequence[Document]) -> list[list[Proposal]]:
        """The proposals of each segmented passage, in any order and of any score."""
        return list(map(self._with_rules, passages, model_proposals(self._model, passages)))

    def _with_rules(self, passage: Document, modelled: list[Proposal]) -> list[Proposal]:
        """The model's proposals with the rules', and one for each term where both found it."""
        kept = [proposal for proposal in modelled if not defines_nothing(passage, proposal)]
        # A tagger has learned no legal wording, and needs every formula.
        is_tagger = not isinstance(self._model, PairFinder)
        joined = []
        for formula, ruled in match_each(passage):
            names = (ruled.term, *ruled.aliases)
            rivals = [own for own in kept if any(map(own.term.overlaps, names))]
            kept = [own for own in kept if own not in rivals]
            rival = max(rivals, key=lambda own: own.score, default=None)
            if rival or is_tagger or formula.name in BETTER_THAN_THE_MODEL:
                joined.append(_better(ruled, rival))
        return [*kept, *joined, *find_abbreviations(passage)]


def _better(ruled: Proposal, rival: Optional[Proposal]) -> Proposal:
    """An author who defines by formula has chosen the term, so it is important either way."""
    if rival and ruled.score < min(_SURE_FORMULA, rival.score):
        ruled = replace(ruled, definition=rival.definition, score=rival.score, found_by=MODEL)
    return replace(ruled, importance=ruled.score)
