"""Small pieces that several modules share."""

import torch


def two_layers(input_dim: int, hidden_dim: int, output_dim: int) -> torch.nn.Module:
    """The paper's "2-layer feed forward neural network", up to its softmax or sigmoid."""
    return torch.nn.Sequential(
        torch.nn.Linear(input_dim, hidden_dim),
        torch.nn.ReLU(),
        torch.nn.Linear(hidden_dim, output_dim),
    )


def max_pool(vectors: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """(rows, tokens, dim) to (rows, dim). Every row of `mask` must select a token."""
    return vectors.masked_fill(~mask.unsqueeze(2), -torch.inf).max(dim=1).values


def range_mask(starts: torch.Tensor, ends: torch.Tensor, width: int) -> torch.Tensor:
    """Shape: (*starts.shape, width)"""
    positions = torch.arange(width, device=starts.device)
    return (positions >= starts.unsqueeze(-1)) & (positions < ends.unsqueeze(-1))
