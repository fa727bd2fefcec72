import pytest
from hypothesis import given
from hypothesis import strategies as st

from defext_allennlp.documents.segmentation import MAX_SENTENCE_TOKENS, segment


@given(st.text())
def test_tokens_index_any_text_exactly(text):
    tokens = [token for sentence in segment(text).sentences for token in sentence.tokens]
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join(token.text for token in tokens) == "".join(text.split())


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "We left!", "Why?"],
        ["Dr. Who met Mr. Lee, e.g. on Friday."],
        ["It weighs 3.5 kg, approx. twice as much."],
        ['He said "Stop."', '"Why?" she asked.'],
        ["It ends (at last).", "(Or does it?)", "3 remain."],
        ["Acids differ.", "pH is a measure of this."],
        ["A line that is\nwrapped."],
    ],
)
def test_sentence_boundaries(sentences):
    document = segment(" ".join(sentences))
    assert [document.text_of(sentence) for sentence in document.sentences] == sentences


def test_a_blank_line_ends_a_sentence():
    assert len(segment("A heading\r\n \r\nits text").sentences) == 2


def test_endless_sentences_are_cut_and_endless_words_are_not():
    lengths = [len(s.tokens) for s in segment("word " * (MAX_SENTENCE_TOKENS + 5)).sentences]
    assert lengths == [MAX_SENTENCE_TOKENS, 5]
    assert segment("!" * 3000).sentences[0].words == ("!" * 3000,)


def test_endless_lower_case_text_is_cut_at_a_full_stop():
    assert [len(s.tokens) for s in segment("it rained on us all. " * 70).sentences] == [396, 24]
