from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from defext_allennlp.core.document import Document, Span
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.inference.pointer_inputs import WINDOW_WORDS, InputMaker, word_windows


@pytest.fixture
def make_inputs(tiny_encoder):
    return InputMaker(Tokenizer.from_file(str(tiny_encoder / "tokenizer.json")))


def whole(document):
    [window] = word_windows(document, range(len(document.sentences)))
    return window


@given(st.lists(st.integers(1, 260), max_size=12))
def test_windows_answer_for_each_sentence_once(lengths):
    document = Document.from_words(["a"] * length for length in lengths)
    windows = list(word_windows(document, range(len(lengths))))
    assert [index for window in windows for index in window.focus] == list(range(len(lengths)))
    for window in windows:
        assert set(window.focus) <= set(window.context)
        assert len(window.tokens) <= WINDOW_WORDS or len(window.context) == 1


def test_pieces_keep_spaces_and_paragraphs_and_lose_curly_quotes(make_inputs):
    inputs = make_inputs(whole(segment("Terms\n\n“Fee” means <s>.")))
    assert make_inputs.tokenizer.decode(inputs.piece_ids[1:-1]) == ' Terms\n "Fee" means <s>.'
    assert inputs.places[:2].tolist() == [[0, 0], [1, 1]]


def test_styles_mark_case_and_emphasis(make_inputs):
    emphasis = (Span("Bold", 4, 7), Span("Italic", 4, 12), Span("Bold", 90, 99))
    inputs = make_inputs(whole(replace(segment("The LED lamp"), emphasis=emphasis)))
    expected = [[1, 0, 0, 0, 0], [1, 1, 0, 1, 1], [0, 0, 0, 0, 1]]
    assert inputs.styles[inputs.first_pieces].tolist() == expected


@pytest.mark.parametrize("text", ["⊗漢字 " * 200, "qzxjvkwq " * 400, "𝔸\n\n" * 200])
def test_any_window_fits_the_encoder(make_inputs, text):
    window = whole(segment(text))
    inputs = make_inputs(window)
    assert len(inputs.piece_ids) <= 512
    assert len(set(inputs.first_pieces)) == len(window.tokens)
