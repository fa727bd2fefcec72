from typing import Any, Optional

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator
from torch.nn.functional import binary_cross_entropy_with_logits

from defext_allennlp.core.pairs import Pair
from defext_allennlp.inference.pair_finder import PAIR_THRESHOLD
from defext_allennlp.inference.pointer_decoding import (
    IS_ALIAS,
    IS_MARKED,
    OUTSIDE,
    TAG_COUNT,
    decode_pairs,
)
from defext_allennlp.inference.pointer_inputs import STYLES, WordWindow
from defext_allennlp.plugin.metrics.usable_f1 import UsableF1
from defext_allennlp.plugin.modules.layer_sizes import keep_heads, keep_neurons
from defext_allennlp.plugin.modules.pretrained import Precision, load_pretrained
from defext_allennlp.plugin.modules.span_pointer import SpanPointer


@Model.register("definition_pointer")
class DefinitionPointer(Model):
    """
    One pass of an encoder, and three heads. One finds the terms that are defined here, one finds
    the terms that an author would mark, and one points from each term to its definition.

    # Parameters

    pretrained_file : `str`
        A BERT or RoBERTa encoder: a name on the Hugging Face hub, or a folder.
    transformer_kwargs : `dict[str, Any]`, optional
        Overrides for the encoder's configuration. A lower `num_hidden_layers` drops the top ones.
    layer_sizes : `list[tuple[int, int]]`, optional
        Each layer's attention heads and neurons, to take a pruned encoder's weights.
    lower_layers : `int`, optional (default = `0`)
        After this many layers, letter case and emphasis are added, and an export is cut in two.
        A gate there can spare the upper layers the sentences that define nothing.
    train_lower_layers : `bool`, optional (default = `True`)
        Without it, no gradient need pass through them. The embeddings are never trained.
    imitation_weight : `float`, optional (default = `50`)
        The weight of the loss that draws each word's vector to a teacher's, if the reader has one.
    emphasis_rate : `float`, optional (default = `0.25`)
        The share of training windows that keep their bold and italic.
    precision : `str`, optional (default = `"auto"`)
        As for the `windowed_transformer` embedder.
    initializer : `InitializerApplicator`, optional
    """

    default_predictor = "definition_pointer"

    def __init__(
        self,
        vocab: Vocabulary,
        pretrained_file: Optional[str] = None,
        transformer_kwargs: Optional[dict[str, Any]] = None,
        layer_sizes: Optional[list[tuple[int, int]]] = None,
        lower_layers: int = 0,
        train_lower_layers: bool = True,
        imitation_weight: float = 50,
        emphasis_rate: float = 0.25,
        precision: str = "auto",
        initializer: Optional[InitializerApplicator] = None,
        serialization_dir: Optional[str] = None,
    ) -> None:
        from transformers import AutoModel

        super().__init__(vocab, serialization_dir=serialization_dir)
        encoder = load_pretrained(AutoModel, pretrained_file, serialization_dir, transformer_kwargs)
        self.embeddings = encoder.embeddings.requires_grad_(False)
        self.layers = encoder.encoder.layer
        if layer_sizes:
            for layer, (heads, neurons) in zip(self.layers, layer_sizes, strict=True):
                keep_heads(layer, range(heads))
                keep_neurons(layer, torch.arange(neurons))
        self.layers[:lower_layers].requires_grad_(train_lower_layers)
        self.lower_layers = lower_layers
        self._imitation_weight = imitation_weight
        self._emphasis_rate = emphasis_rate
        self._precision = Precision(precision)
        self._metric = UsableF1()

        dim = encoder.config.hidden_size
        self.styles = torch.nn.Parameter(torch.zeros(len(STYLES), dim))
        self.tagger = torch.nn.Linear(dim, IS_MARKED + 1)
        self.pointer = SpanPointer(dim)
        with torch.no_grad():  # Few words are terms.
            self.tagger.bias[OUTSIDE], self.tagger.bias[IS_MARKED] = 4.5, -3
        if initializer:
            initializer(self)

    def embed(self, piece_ids: torch.Tensor) -> torch.Tensor:
        return self.embeddings(piece_ids, torch.zeros_like(piece_ids))

    def encode_lower(
        self, piece_ids: torch.Tensor, styles: torch.Tensor, mask: Optional[torch.Tensor] = None
    ) -> torch.Tensor:
        """Shape: (batch_size, num_pieces, dim)"""
        hidden = _run(self.layers[: self.lower_layers], self.embed(piece_ids), mask)
        return hidden + styles @ self.styles

    def encode_upper(
        self, lower: torch.Tensor, mask: Optional[torch.Tensor] = None
    ) -> torch.Tensor:
        return _run(self.layers[self.lower_layers :], lower, mask)

    def tag(self, vectors: torch.Tensor) -> torch.Tensor:
        """Each word's probabilities, in the columns that `decode_pairs` reads."""
        logits = self.tagger(vectors)
        tags, others = logits[..., :TAG_COUNT], logits[..., TAG_COUNT:]
        return torch.cat([tags.softmax(dim=-1), others.sigmoid()], dim=-1)

    def forward(
        self,
        piece_ids: torch.Tensor,
        piece_mask: torch.Tensor,
        styles: torch.Tensor,
        first_pieces: torch.Tensor,
        places: torch.Tensor,
        window: list[WordWindow],
        gold: Optional[list[list[Pair]]] = None,
        teacher_vectors: Optional[torch.Tensor] = None,
        **labels: torch.Tensor,
    ) -> dict[str, Any]:
        if self.training:
            styles = styles.clone()
            styles[torch.rand(len(styles)) >= self._emphasis_rate, :, -2:] = 0
        with self._precision.autocast(piece_ids.device, self.training):
            pieces = self.encode_upper(self.encode_lower(piece_ids, styles, piece_mask), piece_mask)
        # Shape: (batch_size, num_words, dim)
        vectors = pieces.float().take_along_dim(first_pieces.unsqueeze(2), dim=1)
        rows = [
            (vectors[row, : len(own.tokens)], places[row, : len(own.tokens)])
            for row, own in enumerate(window)
        ]
        output: dict[str, Any] = {}
        mask = first_pieces > 0
        if labels:
            output["loss"] = self._loss(vectors, mask, rows, **labels)
            if teacher_vectors is not None:
                unexplained = _unexplained(vectors[mask], teacher_vectors[mask])
                output["loss"] += self._imitation_weight * unexplained
        if not self.training:
            output["pairs"] = [self._decode(w, *row) for w, row in zip(window, rows, strict=True)]
            if gold is not None:
                likely = [[p for p in own if p.score >= PAIR_THRESHOLD] for own in output["pairs"]]
                self._metric(likely, gold)
        return output

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self._metric.get_metric(reset)

    def _loss(
        self,
        vectors: torch.Tensor,
        mask: torch.Tensor,
        rows: list[tuple[torch.Tensor, torch.Tensor]],
        targets: torch.Tensor,
        is_sure: torch.Tensor,
        links: torch.Tensor,
        link_weights: torch.Tensor,
    ) -> torch.Tensor:
        logits = self.tagger(vectors)
        # Padding has no target, and so no loss.
        tags = -(targets[..., :TAG_COUNT] * logits[..., :TAG_COUNT].log_softmax(dim=2)).sum()
        aliases, marks = (
            binary_cross_entropy_with_logits(
                logits[..., column], targets[..., column], weight, reduction="sum"
            )
            for column, weight in (
                (IS_ALIAS, mask * (1 - targets[..., OUTSIDE])),
                (IS_MARKED, is_sure),
            )
        )
        pointers = sum(
            -weights @ self.pointer(*row, own[:, :2])[range(len(own)), own[:, 2], own[:, 3]]
            for row, own, weights in zip(rows, links, link_weights, strict=True)
        )
        return 100 * (tags + pointers + (aliases + marks) / 3) / mask.sum()

    def _decode(
        self, window: WordWindow, vectors: torch.Tensor, places: torch.Tensor
    ) -> list[Pair]:
        def point(terms: np.ndarray) -> np.ndarray:
            return self.pointer(vectors, places, places.new_tensor(terms)).numpy(force=True)

        return decode_pairs(window, self.tag(vectors).numpy(force=True), point)


def _run(
    layers: torch.nn.ModuleList, hidden: torch.Tensor, mask: Optional[torch.Tensor]
) -> torch.Tensor:
    padding = None if mask is None else (~mask[:, None, None, :]) * -1e4
    for layer in layers:
        output = layer(hidden, padding)
        hidden = output[0] if isinstance(output, tuple) else output
    return hidden


def _unexplained(vectors: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """The share of a channel's variance that is missed, so that no large channel counts most."""
    if vectors.shape != wanted.shape:
        raise ConfigurationError("The teacher's vectors must be as wide as the model's.")
    return ((vectors - wanted).square() / (wanted.var(dim=0, correction=0) + 0.01)).mean()
