import torch

from defext_allennlp.modules.layers import range_mask


class SentenceLayout:
    """Regroups a batch of windows, each of one or more sentences, as a batch of sentences."""

    def __init__(self, sentence_lengths: torch.Tensor) -> None:
        """`sentence_lengths` is (batch_size, most_sentences), padded with anything below 1."""
        self._is_sentence = sentence_lengths > 0
        # Shape: (num_sentences,)
        self.lengths = self.rows(sentence_lengths)
        # Shape: (num_sentences, longest_sentence)
        self.mask = _prefix_mask(self.lengths)
        # Shape: (batch_size, num_tokens)
        self.window_mask = _prefix_mask(sentence_lengths.clamp(min=0).sum(dim=1))

    def rows(self, values: torch.Tensor) -> torch.Tensor:
        """(batch_size, most_sentences, ...) to (num_sentences, ...)"""
        return values[self._is_sentence]

    def split(self, values: torch.Tensor) -> torch.Tensor:
        """(batch_size, num_tokens, ...) to (num_sentences, longest_sentence, ...), padded with 0"""
        padded = values.new_zeros(*self.mask.shape, *values.shape[2:])
        padded[self.mask] = values[self.window_mask]
        return padded


def _prefix_mask(lengths: torch.Tensor) -> torch.Tensor:
    return range_mask(torch.zeros_like(lengths), lengths, int(lengths.max()))
