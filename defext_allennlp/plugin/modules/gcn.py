import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder


@Seq2SeqEncoder.register("gcn")
class Gcn(Seq2SeqEncoder):
    """
    Graph convolutions over a dependency tree (Veyseh et al. 2020, "Sentence Encoding"):

        h_i <- ReLU(W mean(h_j for j in N(i)) + b)

    N(i) is token i, its head and its dependents. Unlike other encoders, this one needs `heads`.

    # Parameters

    input_dim : `int`
    hidden_dim : `int`, optional (default = `200`)
    num_layers : `int`, optional (default = `2`)
    dropout : `float`, optional (default = `0.0`)
        Applied between layers.
    """

    def __init__(
        self, input_dim: int, hidden_dim: int = 200, num_layers: int = 2, dropout: float = 0.0
    ) -> None:
        super().__init__()
        if num_layers < 1:
            raise ConfigurationError(
                "A GCN needs at least one layer. Set it to null to leave it out."
            )
        self._input_dim = input_dim
        self._hidden_dim = hidden_dim
        self._layers = torch.nn.ModuleList(
            torch.nn.Linear(hidden_dim if layer else input_dim, hidden_dim)
            for layer in range(num_layers)
        )
        self._dropout = torch.nn.Dropout(dropout)

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._hidden_dim

    def is_bidirectional(self) -> bool:
        return False

    def forward(
        self, inputs: torch.Tensor, mask: torch.Tensor, heads: torch.Tensor
    ) -> torch.Tensor:
        """`heads` is (batch_size, num_tokens), and the root is its own head."""
        positions = torch.arange(inputs.size(1), device=inputs.device)
        # Shape: (batch_size, num_tokens, num_tokens)
        edges = (heads.unsqueeze(2) == positions) & mask.unsqueeze(2)
        edges = edges | edges.transpose(1, 2) | (positions.unsqueeze(1) == positions)
        means = (edges / edges.sum(dim=2, keepdim=True)).to(inputs.dtype)

        hidden = inputs
        for index, layer in enumerate(self._layers):
            hidden = torch.relu(layer(means @ (self._dropout(hidden) if index else hidden)))
        return hidden * mask.unsqueeze(2)
