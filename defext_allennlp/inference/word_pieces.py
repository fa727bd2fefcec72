"""Fitting any number of word pieces into an encoder that takes a limited number."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tokenizers import Tokenizer


class Segments(NamedTuple):
    # The segments one after another, each between the encoder's special pieces.
    piece_ids: list[int]
    lengths: list[int]
    # For each given piece, where in `piece_ids` it has the most context.
    positions: list[int]


def overlapping_segments(
    pieces: Sequence[int], *, limit: int, prefix: Sequence[int], suffix: Sequence[int]
) -> Segments:
    """Each piece is read with an eighth of a segment or more on both sides, if there is any."""
    room = limit - len(prefix) - len(suffix)
    margin = room // 8
    segments = Segments([], [], [])
    while (done := len(segments.positions)) < len(pieces):
        start = max(min(done - margin, len(pieces) - room), 0)
        end = min(start + room, len(pieces))
        offset = len(segments.piece_ids) + len(prefix) - start
        answered = range(done, end if end == len(pieces) else end - margin)
        segments.positions.extend(offset + piece for piece in answered)
        segments.piece_ids.extend([*prefix, *pieces[start:end], *suffix])
        segments.lengths.append(len(prefix) + end - start + len(suffix))
    return segments


@dataclass(frozen=True)
class PieceSplitter:
    """Words to an encoder's input, in the same way for a model and for its export."""

    tokenizer: Tokenizer
    limit: int
    prefix: Sequence[int]
    suffix: Sequence[int]
    unknown: int

    def __post_init__(self) -> None:
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()

    def split(self, words: Sequence[str]) -> Segments:
        """The `positions` are those of each word's first piece."""
        encoded = self.tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
        by_word = defaultdict(list)
        for word, piece in zip(encoded.word_ids, encoded.ids, strict=True):
            by_word[word].append(piece)
        pieces: list[int] = []
        firsts = []
        for word in range(len(words)):
            firsts.append(len(pieces))
            # A tokenizer drops some words whole, such as a lone soft hyphen.
            pieces += by_word[word] or [self.unknown]
        segments = overlapping_segments(
            pieces, limit=self.limit, prefix=self.prefix, suffix=self.suffix
        )
        return segments._replace(positions=[segments.positions[first] for first in firsts])
