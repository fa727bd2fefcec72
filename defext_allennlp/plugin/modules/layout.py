import torch

from defext_allennlp.plugin.modules.layers import range_mask


class Layout:
    """
    Regroups a batch of sequences, each of one or more parts, as a batch of parts: windows as
    sentences, or long runs of word pieces as segments.
    """

    def __init__(self, part_lengths: torch.Tensor) -> None:
        """`part_lengths` is (batch_size, most_parts), padded with anything below 1."""
        self._is_part = part_lengths > 0
        # Shape: (num_parts,)
        self.lengths = self.rows(part_lengths)
        # Shape: (num_parts, longest_part)
        self.mask = _prefix_mask(self.lengths)
        # Shape: (batch_size, longest_sequence)
        self.sequence_mask = _prefix_mask(part_lengths.clamp(min=0).sum(dim=1))

    def rows(self, values: torch.Tensor) -> torch.Tensor:
        """(batch_size, most_parts, ...) to (num_parts, ...)"""
        return values[self._is_part]

    def split(self, values: torch.Tensor) -> torch.Tensor:
        """(batch_size, longest_sequence, ...) to (num_parts, longest_part, ...), padded with 0"""
        return _regroup(values, self.sequence_mask, self.mask)

    def join(self, values: torch.Tensor) -> torch.Tensor:
        """The inverse of `split`."""
        return _regroup(values, self.mask, self.sequence_mask)


def _regroup(values: torch.Tensor, source: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    padded = values.new_zeros(*target.shape, *values.shape[2:])
    padded[target] = values[source]
    return padded


def _prefix_mask(lengths: torch.Tensor) -> torch.Tensor:
    return range_mask(torch.zeros_like(lengths), lengths, int(lengths.max()))
