"""An encoder in int8, with results close to those in float32."""

import logging
from collections.abc import Callable
from pathlib import Path

import torch


class _LevelledLinear(torch.nn.Module):
    """
    The same function as `linear`, but what it multiplies has no outliers. ONNX Runtime gives all
    of an input one int8 scale, and RoBERTa has a few channels and a few pieces so large that the
    rest would be rounded away. So each channel's size moves into the weights (Xiao et al. 2023),
    and each piece is divided by its largest value.
    """

    def __init__(self, linear: torch.nn.Linear, example: torch.Tensor) -> None:
        super().__init__()
        sizes = example.flatten(0, -2).abs().mean(dim=0)
        scales = (sizes / (2 * sizes.mean() + 1e-9)).clamp(min=1) ** 0.75
        self.inverse_scales = torch.nn.Parameter(1 / scales)
        self.weight = torch.nn.Parameter((linear.weight * scales).T.contiguous())
        self.bias = linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        inputs = inputs * self.inverse_scales
        largest = inputs.abs().amax(dim=-1, keepdim=True) + 1e-9
        outputs = (inputs / largest) @ self.weight * largest
        return outputs if self.bias is None else outputs + self.bias


@torch.no_grad()
def level_outliers(encoder: torch.nn.Module, run: Callable[[torch.Tensor], object]) -> None:
    """
    Replaces the encoder's linear layers. `run` passes piece ids through it: the large channels are
    the same for any text, so arbitrary pieces show them.
    """
    examples = {}
    hooks = [
        module.register_forward_pre_hook(lambda own, inputs: examples.update({own: inputs[0]}))
        for module in encoder.modules()
        if isinstance(module, torch.nn.Linear)
    ]
    run(torch.arange(5, 245, 4)[None])
    for hook in hooks:
        hook.remove()
    for parent in list(encoder.modules()):
        for name, child in parent.named_children():
            if isinstance(child, torch.nn.Linear) and child in examples:
                setattr(parent, name, _LevelledLinear(child, examples[child]))


def quantize_graph(file: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    # It advises on the root logger to infer shapes first, which changes nothing here.
    logging.disable(logging.WARNING)
    try:
        # Without these two, a processor that lacks int8 instructions overflows, and loses accuracy.
        quantize_dynamic(file, file, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
