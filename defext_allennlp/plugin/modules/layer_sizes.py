"""Narrowing a BERT or RoBERTa layer."""

from collections.abc import Sequence
from typing import Any

import torch


def keep_heads(layer: Any, heads: Sequence[int]) -> None:
    layer.attention.prune_heads({*range(layer.attention.self.num_attention_heads)} - {*heads})


def keep_neurons(layer: Any, neurons: torch.Tensor) -> None:
    from transformers.pytorch_utils import prune_linear_layer

    layer.intermediate.dense = prune_linear_layer(layer.intermediate.dense, neurons)
    layer.output.dense = prune_linear_layer(layer.output.dense, neurons, dim=1)
