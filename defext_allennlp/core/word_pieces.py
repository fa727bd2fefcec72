"""Fitting any number of word pieces into an encoder that takes a limited number."""

from collections.abc import Sequence
from typing import NamedTuple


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
