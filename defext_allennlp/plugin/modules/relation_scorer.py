from collections.abc import Sequence

import torch
from allennlp.common import FromParams

from defext_allennlp.core.document import Document
from defext_allennlp.core.labels import RELATION_BETWEEN
from defext_allennlp.inference.linking import link_best, link_kind, span_table
from defext_allennlp.plugin.modules.layers import range_mask

_GAP_BUCKETS = (1, 2, 3, 4, 6, 9, 14, 22, 36)
_MOST_COUNTED = 3


class RelationScorer(torch.nn.Module, FromParams):
    """
    For each kind of link, a span chooses one of the spans that its label may point at, or none:

        P(target | source, kind) = softmax(0 for none, score(source, target) for each candidate)

    A score comes from the two spans' vectors and labels, and from what lies between them: how many
    tokens, sentences, and spans with the label of either.

    # Parameters

    input_dim : `int`
    labels : `list[str]`
        Both supplied by the model.
    hidden_dim : `int`, optional (default = `128`)
    span_dropout : `float`, optional (default = `0.1`)
        How often a span is hidden in training, as if the tagger had missed it. This teaches what
        pointed at it to choose none.
    sharing_cost : `float`, optional (default = `2.0`)
        In decoding, the log probability that it costs to give a target a second link of one kind.
    weight : `float`, optional (default = `1.0`)
    """

    _kind_of: torch.Tensor
    _gap_buckets: torch.Tensor

    def __init__(
        self,
        input_dim: int,
        labels: list[str],
        hidden_dim: int = 128,
        span_dropout: float = 0.1,
        sharing_cost: float = 2.0,
        weight: float = 1.0,
    ) -> None:
        super().__init__()
        self.weight = weight
        self.sharing_cost = sharing_cost
        self._span_dropout = span_dropout
        self._labels = labels

        kinds = sorted({link_kind(relation) for relation in RELATION_BETWEEN.values()})
        kind_of = [
            [link_kind(RELATION_BETWEEN.get((source, target), "")) == kind for kind in kinds]
            for source in labels
            for target in labels
        ]
        # Shape: (label pairs, kinds)
        self.register_buffer("_kind_of", torch.tensor(kind_of), persistent=False)
        self.register_buffer("_gap_buckets", torch.tensor(_GAP_BUCKETS), persistent=False)

        self.source = torch.nn.Linear(3 * input_dim, hidden_dim)
        self.target = torch.nn.Linear(3 * input_dim, hidden_dim)
        self.product = torch.nn.Linear(hidden_dim, hidden_dim)
        self.label_pair = torch.nn.Embedding(len(labels) ** 2, hidden_dim)
        # One table for each measure of distance, with room for both directions.
        sizes = [len(_GAP_BUCKETS) + 1] + [_MOST_COUNTED + 1] * 3
        self.distances = torch.nn.ModuleList(torch.nn.Embedding(2 * n, hidden_dim) for n in sizes)
        self.output = torch.nn.Linear(hidden_dim, 1)

    def forward(self, vectors: torch.Tensor, spans: torch.Tensor) -> torch.Tensor:
        """
        `vectors` is (batch_size, num_tokens, dim). `spans` is (batch_size, num_spans, 4): start,
        end, sentence and label, or -1 for padding.

        Returns log probabilities of shape (batch_size, sources, kinds, 1 + targets), none first.
        """
        is_span = spans[:, :, 3] >= 0
        start, end, sentence, label = spans.clamp(min=0).unbind(dim=2)
        inside = range_mask(start, end, vectors.size(1)).to(vectors.dtype)
        edges = [_at(vectors, i) for i in (start, (end - 1).clamp(min=0))]
        mean = inside @ vectors / inside.sum(dim=2, keepdim=True).clamp(min=1)
        # Shape: (batch_size, num_spans, 3 * dim)
        summary = torch.cat([*edges, mean], dim=2)

        # Shapes: (batch_size, sources, targets, hidden_dim)
        source, target = self.source(summary).unsqueeze(2), self.target(summary).unsqueeze(1)
        label_pair = label.unsqueeze(2) * len(self._labels) + label.unsqueeze(1)
        hidden = source + target + self.product(source.tanh() * target.tanh())
        hidden = hidden + self.label_pair(label_pair)
        is_forward = start.unsqueeze(1) > start.unsqueeze(2)
        distances = self._distances(start, end, sentence, label, is_span)
        for table, distance in zip(self.distances, distances, strict=True):
            hidden = hidden + table(2 * distance + is_forward)
        scores = self.output(torch.relu(hidden))

        # Shape: (batch_size, sources, targets, kinds)
        is_candidate = self._kind_of[label_pair] & _pairwise(is_span).unsqueeze(3)
        scores = torch.where(is_candidate, scores, -torch.inf).transpose(2, 3)
        return torch.nn.functional.pad(scores, (1, 0)).log_softmax(dim=3)

    def _distances(
        self,
        start: torch.Tensor,
        end: torch.Tensor,
        sentence: torch.Tensor,
        label: torch.Tensor,
        is_span: torch.Tensor,
    ) -> list[torch.Tensor]:
        """Shapes: (batch_size, sources, targets)"""
        gap_start = torch.minimum(end.unsqueeze(2), end.unsqueeze(1))
        gap_end = torch.maximum(start.unsqueeze(2), start.unsqueeze(1))
        # Shape: (batch_size, sources, targets, other spans)
        others = start[:, None, None]
        between = (others >= gap_start.unsqueeze(3)) & (others < gap_end.unsqueeze(3))
        is_alike = (label.unsqueeze(2) == label.unsqueeze(1)) & _pairwise(is_span)
        counts = [
            (sentence.unsqueeze(2) - sentence.unsqueeze(1)).abs(),
            (between & is_alike.unsqueeze(2)).sum(dim=3),
            (between & is_alike.unsqueeze(1)).sum(dim=3),
        ]
        gap = ((gap_end - gap_start).unsqueeze(3) >= self._gap_buckets).sum(dim=3)
        return [gap, *(count.clamp(max=_MOST_COUNTED) for count in counts)]

    def link(self, vectors: torch.Tensor, passages: Sequence[Document]) -> list[Document]:
        """Replace the relations between each passage's spans with the most probable."""
        log_probabilities = self(vectors, self._spans(passages).to(vectors.device))
        return [
            link_best(passage, own, self.sharing_cost)
            for passage, own in zip(passages, log_probabilities.numpy(force=True), strict=True)
        ]

    def _spans(self, passages: Sequence[Document]) -> torch.Tensor:
        tables = [span_table(passage, self._labels) for passage in passages]
        most = max(1, *map(len, tables))
        return torch.tensor([table + [[-1] * 4] * (most - len(table)) for table in tables])

    def loss(self, vectors: torch.Tensor, passages: Sequence[Document]) -> torch.Tensor:
        """Over gold spans. Several gold targets share their source's probability equally."""
        spans = self._spans(passages).to(vectors.device)
        links = spans.new_zeros(*spans.shape[:2], spans.size(1), dtype=torch.bool)
        for row, passage in enumerate(passages):
            for link in passage.relations or ():
                links[row, link.source, link.target] = True
        if self.training:
            is_hidden = torch.rand_like(spans[:, :, :1], dtype=torch.float) < self._span_dropout
            spans = spans.masked_fill(is_hidden, -1)
        log_probabilities = self(vectors, spans)
        is_gold = links.unsqueeze(2) & log_probabilities[..., 1:].isfinite()
        is_gold = torch.cat([~is_gold.any(dim=3, keepdim=True), is_gold], dim=3)
        # Shape: (batch_size, sources, kinds)
        losses = -torch.where(is_gold, log_probabilities, 0).sum(dim=3) / is_gold.sum(dim=3)
        return losses[[passage.relations is not None for passage in passages]].sum()


def _at(vectors: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    return vectors.gather(1, positions.unsqueeze(2).expand(-1, -1, vectors.size(2)))


def _pairwise(is_span: torch.Tensor) -> torch.Tensor:
    return is_span.unsqueeze(2) & is_span.unsqueeze(1)
