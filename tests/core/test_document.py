from defext_allennlp.core.document import Document, TokenSpan
from tests.helpers import links_of, marked, spans_of

TWO = marked(
    "Look.  A [Term|kiln] is [Definition|an oven]. [Definition|Thin paint] is [Term|wash].",
    [("Direct-Defines", 1, 0), ("Direct-Defines", 2, 3)],
)


def test_from_words_gives_offsets_into_its_text():
    document = Document.from_words([["Hi", "."], ["Bye"]])
    assert document.text == "Hi . Bye"
    assert [document.text_of(sentence) for sentence in document.sentences] == ["Hi .", "Bye"]
    assert document.spans is None


def test_token_spans_are_within_their_sentence():
    assert TWO.token_spans == (
        (),
        (TokenSpan("Term", 1, 2), TokenSpan("Definition", 3, 5)),
        (TokenSpan("Definition", 0, 2), TokenSpan("Term", 3, 4)),
    )


def test_selecting_renumbers_relations_and_cropping_moves_offsets():
    last = TWO.select(range(2, 3)).cropped()
    assert last.text == "Thin paint is wash."
    assert spans_of(last) == [("Definition", "Thin paint"), ("Term", "wash")]
    assert links_of(last) == {("Thin paint", "Direct-Defines", "wash")}
    assert last.text_of(last.sentences[0]) == last.text


def test_filtering_drops_relations_that_lose_an_end():
    assert TWO.filter_spans(lambda span: span.label == "Term").relations == ()
