"""The three semantic consistency losses of Veyseh et al. (2020), each summed over pairs."""

import torch
from allennlp.common.checks import ConfigurationError
from torch.nn import functional

from defext_allennlp.plugin.modules.auxiliary_loss import AuxiliaryLoss, LabelledSentences
from defext_allennlp.plugin.modules.layers import max_pool, two_layers


@AuxiliaryLoss.register("direct_consistency")
class DirectConsistencyLoss(AuxiliaryLoss):
    """
    A term and its definition should have like vectors. Eq. 4, with max-pooled h_T and h_D:

        "dot":     L = -(h_T . h_D)          as printed; it falls without bound as the vectors grow
        "cosine":  L = 1 - cos(h_T, h_D)     between 0 and 2
    """

    def __init__(self, similarity: str = "cosine", weight: float = 1.0) -> None:
        super().__init__(weight)
        if similarity not in ("cosine", "dot"):
            raise ConfigurationError(f"'similarity' must be 'cosine' or 'dot', not '{similarity}'")
        self._similarity = similarity

    def forward(self, sentences: LabelledSentences) -> torch.Tensor:
        pairs = sentences.pairs
        # Shapes: (num_pairs, dim)
        term = max_pool(pairs.vectors, pairs.term)
        definition = max_pool(pairs.vectors, pairs.definition)
        if self._similarity == "dot":
            return -(term * definition).sum()
        return (1 - functional.cosine_similarity(term, definition, dim=1)).sum()


@AuxiliaryLoss.register("indirect_consistency")
class IndirectConsistencyLoss(AuxiliaryLoss):
    """
    Given the definition, a discriminator tells the term's words from those outside the pair.
    Eq. 5, negated, since as printed it is a log-likelihood:

        L = -sum(log DI(h_i, h_D) for i in the term) - sum(log(1 - DI(h_i, h_D)) for i outside)
    """

    def __init__(self, semantic_dim: int, hidden_dim: int = 200, weight: float = 1.0) -> None:
        super().__init__(weight)
        self.discriminator = two_layers(2 * semantic_dim, hidden_dim, 1)

    def forward(self, sentences: LabelledSentences) -> torch.Tensor:
        pairs = sentences.pairs
        definition = max_pool(pairs.vectors, pairs.definition)
        judged = pairs.term | (pairs.sentence & ~pairs.definition)
        rows, tokens = torch.nonzero(judged, as_tuple=True)
        # Shape: (judged tokens of all pairs,)
        logits = self.discriminator(torch.cat([pairs.vectors[rows, tokens], definition[rows]], 1))[
            :, 0
        ]
        is_term = pairs.term[rows, tokens].to(logits.dtype)
        return functional.binary_cross_entropy_with_logits(logits, is_term, reduction="sum")


@AuxiliaryLoss.register("global_consistency")
class GlobalConsistencyLoss(AuxiliaryLoss):
    """
    The sentence should predict the latent label that its pair predicts. Eq. 6:

        L = -log P(argmax P(. | h_TD) | h_S)

    The paper leaves the network's layers open. If `centred`, its last takes the batch's mean from
    the logits, so no label can win for every pair. Otherwise one soon does, and L stays at zero.
    """

    def __init__(
        self,
        semantic_dim: int,
        hidden_dim: int = 200,
        latent_labels: int = 3,
        weight: float = 1.0,
        centred: bool = True,
    ) -> None:
        super().__init__(weight)
        self._centred = centred
        self.layers = two_layers(semantic_dim, hidden_dim, latent_labels)

    def forward(self, sentences: LabelledSentences) -> torch.Tensor:
        pairs = sentences.pairs
        with torch.no_grad():
            # Shape: (num_pairs,)
            labels = self._logits(pairs.vectors, pairs.term | pairs.definition).argmax(dim=1)
        logits = self._logits(pairs.vectors, pairs.sentence)
        return functional.cross_entropy(logits, labels, reduction="sum")

    def _logits(self, vectors: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        # Shape: (num_pairs, latent_labels)
        logits = self.layers(max_pool(vectors, mask))
        return logits - logits.mean(dim=0) if self._centred else logits
