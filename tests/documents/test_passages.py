import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from defext_allennlp.documents.grouping import LONGEST_PASSAGE
from defext_allennlp.documents.paragraphs import find_paragraphs, guess_headings
from defext_allennlp.documents.passages import split_passages

PARAGRAPHS = [
    "A kiln is an oven in which clay is fired. It takes a day to heat, and two more to cool "
    "before anyone may open the door.",
    "Glaze is a coat of glass. Potters brush it on, or dip the whole pot in a bucket.",
]


def texts(text):
    return [passage.text for passage in split_passages(text)]


@pytest.mark.parametrize("width", [20, 33, 60, 72, 500])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n   "])
def test_wrapping_changes_nothing(width, line_end):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert texts(wrapped.replace("\n", line_end)) == PARAGRAPHS


def test_long_lines_are_paragraphs_without_blank_lines():
    long = [f"{paragraph} {paragraph}" for paragraph in PARAGRAPHS]
    assert texts("\n".join(["Firing", *long])) == [f"Firing\n\n{long[0]}", long[1]]


@pytest.mark.parametrize(
    "text, tidy",
    [
        ("a semi-\nconductor", "a semiconductor"),
        ("a light-\nemitting diode", "a light-emitting diode"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("co-\noperate, or co-operate", "co-operate, or co-operate"),
        ("de\u00adﬁne\u00a0it", "define it"),
        ("cafe\u0301", "café"),
        ("A \x1b[01;31m\x1b[Kkiln\x1b[m is hot", "A kiln is hot"),
        ("It ends in the\n\f\nmiddle.", "It ends in the middle."),
    ],
)
def test_words_are_put_together_again(text, tidy):
    assert texts(text) == [tidy]


def test_a_list_stays_with_the_line_that_opens_it():
    text = "“Tools” means:\n(a) the wheel; and\n(b) the kiln.\n\nThey are insured."
    assert texts(text) == [
        "“Tools” means:\n\n(a) the wheel; and\n\n(b) the kiln.",
        "They are insured.",
    ]


@pytest.mark.parametrize("title", ["2.1 Firing", "bisque firing"])
def test_a_passage_begins_with_the_title_directly_above_it(title):
    text = "\n\n".join(["Pottery", title, *PARAGRAPHS])
    assert texts(text) == ["Pottery", f"{title}\n\n{PARAGRAPHS[0]}", PARAGRAPHS[1]]


def test_a_short_line_after_a_colon_is_no_title():
    text = f"“Tool” means:\n\nthe wheel\n\n{PARAGRAPHS[0]}"
    assert texts(text) == ["“Tool” means:\n\nthe wheel", PARAGRAPHS[0]]


def test_an_exclusion_stays_with_its_definition():
    definition = "(1) “Ware” means fired clay.\n\n(2) The term does not include—\n\n(A) bricks."
    assert texts(f"{definition}\n\n{PARAGRAPHS[1]}") == [definition, PARAGRAPHS[1]]


@pytest.mark.parametrize("stop", ".;")
def test_a_bracketed_note_after_a_stop_ends_its_paragraph(stop):
    paragraphs = [f"kiln means an oven{stop} (four)", "ware means fired clay."]
    assert texts("\n\n".join(paragraphs)) == paragraphs


@pytest.mark.parametrize("space", [" ", "\n"])
def test_an_enormous_paragraph_is_cut_where_no_sentence_points_back(space):
    pair = "The glaze, e.g. a tin one, may crack as it cools. This is called crazing."
    text = space.join([pair] * 1000)
    passages = list(split_passages(text))

    assert len(passages) == 4
    assert " ".join(passage.text for passage in passages) == " ".join([pair] * 1000)
    for passage in passages:
        start, end = passage.in_source(0, len(pair))
        assert text[start:end] == pair


@pytest.mark.parametrize("word", ["clay", "clay ", "clay" + " " * 50_000])
def test_a_paragraph_without_sentences_is_cut_all_the_same(word):
    text = word * (200_000 // len(word))
    assert max(map(len, texts(text))) <= LONGEST_PASSAGE
    assert "".join("".join(texts(text)).split()) == "".join(text.split())


def test_offsets_lead_back_to_the_source():
    text = "  Title\r\n\r\nThe  ﬁrst semi-\r\n  conductor was\r\nsmall."
    passage = list(split_passages(text))[-1]
    start = passage.text.index("first")
    start, end = passage.in_source(start, start + len("first semiconductor"))
    assert text[start:end] == "ﬁrst semi-\r\n  conductor"


@given(st.text(st.sampled_from("ab1(). -:\n\r\t\f\u00ad\u0301ﬁ•é😀"), max_size=60))
def test_any_text_keeps_its_digits_and_their_places(text):
    places = [
        passage.in_source(offset, offset + 1)[0]
        for passage in split_passages(text)
        for offset, character in enumerate(passage.text)
        if character == "1"
    ]
    assert places == [offset for offset, character in enumerate(text) if character == "1"]


def test_headings_are_guessed():
    text = f"2.1 Firing\n\n{PARAGRAPHS[0]}\n\nGlazes\n\n{PARAGRAPHS[1]}"
    assert guess_headings(text) == [(0, "2.1 Firing"), (text.index("Glazes"), "Glazes")]


def test_paragraphs_that_all_run_on_take_linear_work():
    class Counting(str):
        copied = 0

        def __getitem__(self, part):
            self.copied += len(found := super().__getitem__(part))
            return found

    short, long = (Counting("the wheel turns and\n\n" * count) for count in (300, 3000))
    assert [len(list(find_paragraphs(text))) for text in (short, long)] == [1, 1]
    assert long.copied < 12 * short.copied
