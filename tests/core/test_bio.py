from hypothesis import given
from hypothesis import strategies as st

from defext_allennlp.core.bio import spans_to_tags, tags_to_spans
from defext_allennlp.core.document import TokenSpan


@given(st.lists(st.sampled_from(["O", "B-A", "I-A", "B-B-frag", "I-B-frag"]), max_size=12))
def test_spans_survive_a_round_trip_through_tags(tags):
    spans = tags_to_spans(tags)
    repaired = spans_to_tags(spans, len(tags))
    assert tags_to_spans(repaired) == spans
    assert [tag[2:] for tag in repaired] == [tag[2:] for tag in tags]


def test_an_inside_tag_that_continues_nothing_begins_a_span():
    assert tags_to_spans(["I-A", "I-B", "I-B", "B-B"]) == [
        TokenSpan("A", 0, 1),
        TokenSpan("B", 1, 3),
        TokenSpan("B", 3, 4),
    ]


def test_of_overlapping_spans_the_earlier_and_longer_is_tagged():
    spans = [TokenSpan("A", 0, 1), TokenSpan("C", 1, 3), TokenSpan("B", 0, 2)]
    assert spans_to_tags(spans, 3) == ["B-B", "I-B", "O"]
