import torch
from allennlp.data import Vocabulary
from allennlp.modules import Seq2VecEncoder

from defext_allennlp.plugin.dataset_readers.pair_indexer import PAIR_NAMESPACE


@Seq2VecEncoder.register("text_level_gcn")
class TextLevelGcn(Seq2VecEncoder):
    """
    The Text-Level GCN of Huang et al. (2019). Each word n, with vector r, hears its neighbours a:

        M_n = max over a of e(a, n) r_a
        r'_n = (1 - eta(n)) M_n + eta(n) r_n

    The edge weight e belongs to the pair of words, and the gate eta to the word, in whatever text.
    The result is the mean of r'. It needs the `word_pairs` indexer, which sets the window.

    # Parameters

    input_dim : `int`
        Supplied by the model.
    """

    def __init__(self, vocab: Vocabulary, input_dim: int) -> None:
        super().__init__()
        self._dim = input_dim
        self.edge_weights = torch.nn.Parameter(torch.ones(vocab.get_vocab_size(PAIR_NAMESPACE)))
        self.gate_logits = torch.nn.Parameter(torch.zeros(vocab.get_vocab_size("tokens")))

    def get_input_dim(self) -> int:
        return self._dim

    def get_output_dim(self) -> int:
        return self._dim

    def forward(
        self, vectors: torch.Tensor, mask: torch.Tensor, words: torch.Tensor, pairs: torch.Tensor
    ) -> torch.Tensor:
        """`pairs` is (batch_size, num_tokens * 2 * window), with 0 where there is no neighbour."""
        # Shape: (batch_size, num_tokens, 2 * window)
        pairs = pairs.unflatten(1, (vectors.size(1), -1))
        window = pairs.size(2) // 2
        # Shape: (batch_size, num_tokens, dim, 2 * window + 1)
        around = torch.nn.functional.pad(vectors, (0, 0, window, window)).unfold(
            1, 2 * window + 1, 1
        )
        # Shape: (batch_size, num_tokens, dim, 2 * window)
        neighbours = torch.cat([around[..., :window], around[..., window + 1 :]], dim=3)
        is_edge = (pairs > 0).unsqueeze(2)
        sent = neighbours * _look_up(self.edge_weights, pairs).unsqueeze(2)
        # Shape: (batch_size, num_tokens, dim)
        messages = sent.masked_fill(~is_edge, -torch.inf).max(dim=3).values
        messages = messages.masked_fill(~is_edge.any(dim=3), 0)
        gates = _look_up(self.gate_logits, words).sigmoid().unsqueeze(2)
        nodes = ((1 - gates) * messages + gates * vectors) * mask.unsqueeze(2)
        return nodes.sum(dim=1) / mask.sum(dim=1, keepdim=True)


def _look_up(table: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
    """What an extended vocabulary adds is as rare as an unknown, whose index is 1."""
    return table[torch.where(indices < len(table), indices, 1)]
