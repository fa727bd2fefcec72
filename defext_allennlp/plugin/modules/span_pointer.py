import torch

# The biases start at zero and have far to move in few steps.
_BIAS_SCALE = 5
_FURTHEST_WORD = 128
_FURTHEST_SENTENCE = 3


class SpanPointer(torch.nn.Module):
    """
    Points from a term to its definition, with one softmax over every (start, end):

        score(t, i, j) = q_start(t) · k_start(i) + near_start(t, i)
                       + q_end(t) · k_end(j) + near_end(t, j) + shape(t, i, j)

    `near` has a bias for each distance in words, in sentences and in paragraphs. `shape` has one
    for crossing a sentence, one for crossing a paragraph and one for holding the term. Without
    them, a term often takes its neighbour's definition.
    """

    _buckets: torch.Tensor

    def __init__(self, input_dim: int, hidden_dim: int = 128) -> None:
        super().__init__()
        self._hidden_dim = hidden_dim
        self.queries = torch.nn.Linear(2 * input_dim, 2 * hidden_dim)
        self.keys = torch.nn.Linear(input_dim, 2 * hidden_dim)
        offsets = torch.arange(-_FURTHEST_WORD, _FURTHEST_WORD + 1)
        buckets = (offsets.sign() * (2.5 * offsets.abs().log1p()).round()).long()
        self.register_buffer("_buckets", buckets - buckets.min(), persistent=False)
        self.by_words = torch.nn.Parameter(torch.zeros(2 * int(buckets.max()) + 1, 2))
        self.by_sentences = torch.nn.Parameter(torch.zeros(2 * _FURTHEST_SENTENCE + 1, 2))
        self.by_paragraphs = torch.nn.Parameter(torch.zeros(2 * _FURTHEST_SENTENCE + 1, 2))
        self.by_shape = torch.nn.Parameter(torch.zeros(3))

    def forward(
        self, vectors: torch.Tensor, places: torch.Tensor, terms: torch.Tensor
    ) -> torch.Tensor:
        """
        For one window: its words' `vectors` (words, dim), their sentences and paragraphs in
        `places` (words, 2), and the first and last word of some `terms` (terms, 2). Returns log
        probabilities of shape (terms, words, words).
        """
        first, last = terms[:, :1], terms[:, 1:]
        queries = self.queries(vectors[terms].flatten(1)).reshape(-1, 1, 2, self._hidden_dim)
        keys = self.keys(vectors).reshape(1, -1, 2, self._hidden_dim)

        index = torch.arange(vectors.shape[0], device=vectors.device)
        # Shape: (terms, words)
        offsets = (index - first).clamp(max=0) + (index - last).clamp(min=0)
        buckets = self._buckets[offsets.clamp(-_FURTHEST_WORD, _FURTHEST_WORD) + _FURTHEST_WORD]
        # Shape: (terms, words, 2)
        steps = (places - places[first]).clamp(-_FURTHEST_SENTENCE, _FURTHEST_SENTENCE)
        steps = steps + _FURTHEST_SENTENCE
        near = (
            self.by_words[buckets]
            + self.by_sentences[steps[:, :, 0]]
            + self.by_paragraphs[steps[:, :, 1]]
        )
        ends = (queries * keys).sum(dim=3) / self._hidden_dim**0.5 + _BIAS_SCALE * near

        # Shape: (words, words, 2)
        crosses = (places[:, None] != places[None, :]).float()
        # Shape: (terms, words, words)
        holds = ((index <= last)[:, :, None] & (index >= first)[:, None, :]).float()
        shape = (crosses * self.by_shape[:2]).sum(dim=2) + holds * self.by_shape[2]
        scores = ends[:, :, None, 0] + ends[:, None, :, 1] + _BIAS_SCALE * shape
        scores = scores.masked_fill(index[:, None] > index[None, :], -1e9)
        return scores.flatten(1).log_softmax(dim=1).reshape(scores.shape)
