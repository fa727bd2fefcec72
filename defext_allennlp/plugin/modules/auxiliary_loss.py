from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Optional

import torch
from allennlp.common import Registrable

from defext_allennlp.plugin.modules.layers import range_mask


class Pairs(NamedTuple):
    """A row for each (term, definition) pair, so that a sentence has none, one or several."""

    # Shape: (num_pairs, num_tokens, dim)
    vectors: torch.Tensor
    # Shapes: (num_pairs, num_tokens)
    sentence: torch.Tensor
    term: torch.Tensor
    definition: torch.Tensor


@dataclass
class LabelledSentences:
    """What an auxiliary loss may look at."""

    # The paper's H, from the BiLSTM. Shape: (num_sentences, num_tokens, semantic_dim)
    semantic: torch.Tensor
    # The paper's H-hat, from the GCN. Shape: (num_sentences, num_tokens, syntactic_dim)
    syntactic: torch.Tensor
    # Shape: (num_sentences, num_tokens)
    mask: torch.Tensor
    # Term start and end, definition start and end, or -1. Shape: (num_sentences, most_pairs, 4)
    pair_bounds: torch.Tensor
    # 1 for tokens on a pair's dependency path. Shape: (num_sentences, num_tokens)
    on_path: Optional[torch.Tensor] = None

    @cached_property
    def pairs(self) -> Pairs:
        rows, columns = torch.nonzero(self.pair_bounds[:, :, 0] >= 0, as_tuple=True)
        bounds, width = self.pair_bounds[rows, columns], self.mask.size(1)
        return Pairs(
            vectors=self.semantic[rows],
            sentence=self.mask[rows],
            term=range_mask(bounds[:, 0], bounds[:, 1], width),
            definition=range_mask(bounds[:, 2], bounds[:, 3], width),
        )


class AuxiliaryLoss(torch.nn.Module, Registrable):
    """
    A loss that shapes the encoders in training, and has no part in prediction. The model offers
    `semantic_dim` and `syntactic_dim` to the constructors that ask for them.
    """

    def __init__(self, weight: float = 1.0) -> None:
        super().__init__()
        self.weight = weight

    def forward(self, sentences: LabelledSentences) -> torch.Tensor:
        """The unweighted loss, summed over the sentences."""
        raise NotImplementedError
