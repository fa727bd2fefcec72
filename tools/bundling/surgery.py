"""
Structured pruning of a pointer model's encoder, by Optimal Brain Surgeon (Kurtic et al. 2023).

A layer has two blocks, attention and feed-forward. Each ends in a linear map, whose columns are
heads or neurons. The columns that the loss misses least go first, and least squares then makes the
rest give what the whole block gave.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import torch
from torch.nn import Linear, Module

from defext_allennlp.plugin.models.definition_pointer import DefinitionPointer
from defext_allennlp.plugin.modules.layer_sizes import keep_heads, keep_neurons

Batch = dict[str, Any]

_STEPS_FOR_NEURONS = 48
_DAMPING = 0.003


class Block:
    def __init__(self, layer: Module, is_attention: bool) -> None:
        self.layer, self.is_attention = layer, is_attention
        self.output = layer.attention.output if is_attention else layer.output
        dim, width = self.output.dense.weight.shape
        self.head_dim = layer.attention.self.attention_head_size
        self.kept = torch.ones(width, dtype=torch.bool)
        self.weights_a_column = dim * (4 if is_attention else 2)
        # Second moments: of the map's inputs with a constant, and of the gradient at its outputs.
        self.inputs, self.gradients = torch.zeros(width + 1, width + 1), torch.zeros(dim, dim)
        # For each batch: what the block gives its layer norm, and how much each piece matters.
        self.targets: list[torch.Tensor] = []
        self.piece_weights: list[torch.Tensor] = []

    def observe(self, inputs: torch.Tensor, target: torch.Tensor, gradient: torch.Tensor) -> None:
        sizes = gradient.norm(dim=1, keepdim=True)
        weights = (0.3 + sizes / sizes.mean()).sqrt()
        rows = _with_constant(inputs) * weights
        self.inputs.addmm_(rows.T, rows)
        self.gradients.addmm_(gradient.T, gradient)
        self.targets.append(target.half())
        self.piece_weights.append(weights)

    def cuts(self) -> Iterator[tuple[float, torch.Tensor]]:
        """Columns in the order to remove them, with the loss for each weight that goes."""
        inverse = torch.linalg.cholesky(_damped(self.inputs)).cholesky_inverse()[:-1, :-1].float()
        root = torch.linalg.cholesky(_damped(self.gradients, 0.1)).float()
        columns = self.output.dense.weight.T @ root
        size = self.head_dim if self.is_attention else 1
        at_once = 1 if self.is_attention else max(len(columns) // _STEPS_FOR_NEURONS, 1)

        def costs(groups: torch.Tensor) -> torch.Tensor:
            own, square = columns[groups], inverse[groups[:, :, None], groups[:, None]]
            return (own @ own.mT * square.inverse()).sum(dim=(1, 2))

        left = torch.arange(len(columns)).view(-1, size)
        while len(left) > at_once:
            order = costs(left).argsort()
            gone, left = left[order[:at_once]].flatten(), left[order[at_once:]]
            yield float(costs(gone[None])) / len(gone) / self.weights_a_column, gone
            shift = inverse[gone].T @ inverse[gone][:, gone].inverse()
            columns.addmm_(shift, columns[gone], alpha=-1)
            inverse.addmm_(shift, inverse[gone], alpha=-1)

    def shrink(self) -> None:
        columns = self.kept.nonzero()[:, 0]
        if self.is_attention:
            keep_heads(self.layer, (columns[:: self.head_dim] // self.head_dim).tolist())
        else:
            keep_neurons(self.layer, columns)

    def activate(self, hidden: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        if self.is_attention:
            return self.layer.attention.self(hidden, (~mask[:, None, None, :]) * -1e4)[0]
        return self.layer.intermediate(hidden)

    def refit(self, hiddens: list[torch.Tensor], masks: list[torch.Tensor]) -> list[torch.Tensor]:
        """The inputs come from pruned blocks, so this also mends what it can of their errors."""
        activations = list(map(self.activate, hiddens, masks))
        dense: Linear = self.output.dense
        moments, products = 0, 0
        for inputs, hidden, mask, target, weights in zip(
            activations, hiddens, masks, self.targets, self.piece_weights, strict=True
        ):
            rows = _with_constant(inputs[mask]) * weights
            moments += rows.T @ rows
            products += rows.T @ ((target - hidden[mask]) * weights)
        present = torch.cat([dense.weight.T, dense.bias[None]])
        change = torch.linalg.solve(_damped(moments), (products - moments @ present).double())
        dense.weight += change[:-1].T
        dense.bias += change[-1]
        return list(map(self.output, activations, hiddens))


def prune(
    model: DefinitionPointer, batches: Sequence[Batch], most_weights: int
) -> list[tuple[int, int]]:
    """Changes the model, and returns each layer's heads and neurons. Each keeps at least one."""
    blocks = _observe(model, batches)
    with torch.no_grad():
        _choose_columns(blocks, most_weights)
        _operate(model, blocks, batches)
    return [
        (layer.attention.self.num_attention_heads, layer.output.dense.in_features)
        for layer in model.layers
    ]


def _observe(model: DefinitionPointer, batches: Sequence[Batch]) -> list[Block]:
    blocks = [Block(layer, kind) for layer in model.layers for kind in (True, False)]
    seen: dict[Module, torch.Tensor] = {}
    hooks = [
        module.register_forward_pre_hook(lambda own, inputs: seen.update({own: inputs[0]}))
        for block in blocks
        for module in (block.output.dense, block.output.LayerNorm)
    ]
    model.eval().requires_grad_(False)
    model.embeddings.LayerNorm.requires_grad_()  # So that gradients reach every block.
    for batch in batches:
        loss, mask = model(**batch)["loss"], batch["piece_mask"]
        targets = [seen[block.output.LayerNorm] for block in blocks]
        # With the root, a few wrong labels do not decide everything.
        gradients = torch.autograd.grad(loss.sqrt(), targets)
        with torch.no_grad():
            for block, target, gradient in zip(blocks, targets, gradients, strict=True):
                block.observe(seen[block.output.dense][mask], target[mask], gradient[mask])
    for hook in hooks:
        hook.remove()
    return blocks


def _choose_columns(blocks: list[Block], most_weights: int) -> None:
    cuts = heapq.merge(*(zip(b.cuts(), repeat(b)) for b in blocks), key=lambda cut: cut[0][0])
    while sum(int(block.kept.sum()) * block.weights_a_column for block in blocks) > most_weights:
        (_, gone), block = next(cuts)
        block.kept[gone] = False


def _operate(model: DefinitionPointer, blocks: list[Block], batches: Sequence[Batch]) -> None:
    masks = [batch["piece_mask"] for batch in batches]
    hiddens = [model.embed(batch["piece_ids"]) for batch in batches]
    for number, block in enumerate(blocks):
        if number == 2 * model.lower_layers:
            hiddens = [
                h + b["styles"] @ model.styles for h, b in zip(hiddens, batches, strict=True)
            ]
        block.shrink()
        hiddens = block.refit(hiddens, masks)


def _with_constant(rows: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.pad(rows, (0, 1), value=1)


def _damped(moments: torch.Tensor, share: float = _DAMPING) -> torch.Tensor:
    return moments.double() + share * moments.diagonal().mean() * torch.eye(len(moments))
