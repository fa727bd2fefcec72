from itertools import accumulate, pairwise

from hypothesis import given
from hypothesis import strategies as st

from defext_allennlp.inference.word_pieces import overlapping_segments


@given(st.integers(1, 300), st.integers(3, 60))
def test_every_piece_is_read_with_context_within_the_limit(count, limit):
    pieces = list(range(count))
    ids, lengths, positions = overlapping_segments(pieces, limit=limit, prefix=[-1], suffix=[-2])
    assert [ids[position] for position in positions] == pieces
    assert max(lengths) <= limit and sum(lengths) == len(ids)
    assert all((ids[a], ids[b - 1]) == (-1, -2) for a, b in pairwise([0, *accumulate(lengths)]))
    margin = (limit - 2) // 8
    for piece, position in enumerate(positions):
        before, after = min(margin, piece), min(margin, count - 1 - piece)
        assert (ids[position - before], ids[position + after]) == (piece - before, piece + after)
