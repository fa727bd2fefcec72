"""Writing a function of a torch model as an ONNX graph."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from defext_allennlp.core.errors import InputError

_OPSET = 17


class _Traceable(torch.nn.Module):
    def __init__(self, model: torch.nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.model = model
        self.function = function

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.function(*inputs)


def trace(
    model: torch.nn.Module,
    function: Callable[..., Any],
    file: Path,
    free_axes: int = 2,
    **inputs: torch.Tensor,
) -> None:
    """The first `free_axes` axes of each input may have any size."""
    with warnings.catch_warnings(action="ignore"):
        try:
            torch.onnx.export(
                _Traceable(model, function).eval(),
                tuple(inputs.values()),
                file,
                input_names=list(inputs),
                dynamic_axes={
                    name: {n: f"{name}_{n}" for n in range(free_axes)} for name in inputs
                },
                opset_version=_OPSET,
                dynamo=False,
            )
        except RuntimeError as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"torch cannot export this model to ONNX: {cause} "
                "The archive itself works as --model."
            ) from None
