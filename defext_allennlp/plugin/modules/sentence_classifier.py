import torch
from allennlp.common import FromParams

from defext_allennlp.plugin.modules.layers import max_pool, two_layers


class SentenceClassifier(torch.nn.Module, FromParams):
    """
    Does the sentence hold a definition? Eq. 2 of Veyseh et al. (2020):

        L = -log P(label | max_pool(GCN vectors))

    # Parameters

    input_dim : `int`
        Supplied by the model.
    hidden_dim : `int`, optional (default = `200`)
    weight : `float`, optional (default = `1.0`)
        The paper's beta.
    """

    def __init__(self, input_dim: int, hidden_dim: int = 200, weight: float = 1.0) -> None:
        super().__init__()
        self.weight = weight
        self.layers = two_layers(input_dim, hidden_dim, 2)

    def forward(self, vectors: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        # Shape: (num_sentences, 2)
        return self.layers(max_pool(vectors, mask))

    def loss(self, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """Summed over the sentences, of which those labelled -1 are left out."""
        return torch.nn.functional.cross_entropy(logits, labels, ignore_index=-1, reduction="sum")
