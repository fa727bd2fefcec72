from collections.abc import Sequence
from typing import Any

import torch
from allennlp.modules import ConditionalRandomField

from defext_allennlp.core.bio import OUTSIDE, may_follow

_RULED_OUT = -10_000.0


class BioCrf(ConditionalRandomField):
    """
    Calling it gives the log-likelihood in Eq. 1 of Veyseh et al. (2020), summed over the batch.

    AllenNLP's own constraints hold in decoding only. Here ill-formed sequences have no weight in
    training either, so the probabilities that are trained are those that `CrfDecoder` reports.
    """

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__(len(tags))
        allowed = torch.tensor([[may_follow(previous, tag) for tag in tags] for previous in tags])
        # Such transitions get no gradient, and so stay ruled out.
        self.transitions.data = torch.where(allowed, 0, _RULED_OUT)
        self.start_transitions.data = torch.where(allowed[tags.index(OUTSIDE)], 0, _RULED_OUT)
        self.end_transitions.data.zero_()

    def forward(
        self, emissions: torch.Tensor, tags: torch.Tensor, mask: torch.Tensor
    ) -> torch.Tensor:
        # One-word sentences use no transition, and distributed training needs every gradient.
        return super().forward(emissions, tags, mask) + 0 * self.transitions.sum()

    def weights(self) -> dict[str, Any]:
        """Arrays, by the names that `CrfDecoder` takes."""
        return {
            "transitions": self.transitions.numpy(force=True),
            "start": self.start_transitions.numpy(force=True),
            "end": self.end_transitions.numpy(force=True),
        }
