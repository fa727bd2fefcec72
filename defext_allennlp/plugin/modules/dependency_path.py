import torch
from allennlp.common.checks import ConfigurationError

from defext_allennlp.plugin.modules.auxiliary_loss import AuxiliaryLoss, LabelledSentences
from defext_allennlp.plugin.modules.layers import two_layers


@AuxiliaryLoss.register("dependency_path")
class DependencyPathLoss(AuxiliaryLoss):
    """
    Is a token on the dependency path from a term to its definition? Eq. 3 of Veyseh et al. (2020):

        L = -sum(log P(d_i | GCN vector i))
    """

    def __init__(self, syntactic_dim: int, hidden_dim: int = 200, weight: float = 1.0) -> None:
        super().__init__(weight)
        self.layers = two_layers(syntactic_dim, hidden_dim, 2)

    def forward(self, sentences: LabelledSentences) -> torch.Tensor:
        if sentences.on_path is None:
            raise ConfigurationError("The dependency path loss needs a 'parser' in the reader.")
        # Shape: (tokens in all sentences, 2)
        logits = self.layers(sentences.syntactic[sentences.mask])
        labels = sentences.on_path[sentences.mask]
        return torch.nn.functional.cross_entropy(logits, labels, reduction="sum")
