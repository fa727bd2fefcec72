from dataclasses import replace

import pytest

from defext_allennlp.core.document import Document
from defext_allennlp.inference.repeats import drop_repeats, restore_repeats
from defext_allennlp.inference.windows import merge_windows, split_windows
from tests.helpers import links_of, marked, spans_of

REPEATED = marked(
    "[Definition|Snow packs]. [Referential-Definition|This] is [Term|firning]. "
    "[Referential-Definition|This] is [Term|firning]. Good.",
    [("Refers-To", 1, 0), ("Indirect-Defines", 3, 4)],
)


@pytest.mark.parametrize("size", range(1, 8))
@pytest.mark.parametrize("count", range(12))
def test_focuses_cover_every_sentence_once_with_its_neighbours(count, size):
    windows = list(split_windows(Document.from_words([["word"]] * count), size))
    assert [index for window in windows for index in window.focus] == list(range(count))
    for window in windows:
        reach = 1 if size >= 3 else 0
        assert len(window.context) <= size
        assert max(window.focus[0] - reach, 0) in window.context
        assert min(window.focus[-1] + reach, count - 1) in window.context


@pytest.mark.parametrize("size", [3, 4, 20])
def test_merging_perfect_windows_gives_the_document_back(size):
    text = " ".join(f"See [Term|term{n}]. It is [Definition|thing {n}]." for n in range(5))
    document = marked(text, [("Direct-Defines", 2 * n + 1, 2 * n) for n in range(5)])
    predictions = [(window, window.passage) for window in split_windows(document, size)]
    assert merge_windows(replace(document, spans=None, relations=None), predictions) == document


def test_a_link_into_the_margin_follows_the_span_that_was_kept():
    document = marked("One. A [Term|bare tor] stands. It is [Definition|a peak]. Four.")
    first, second = split_windows(document, 3)
    narrower = marked(
        "One. A bare [Term|tor] stands. It is [Definition|a peak]. Four.",
        [("Direct-Defines", 1, 0)],
    )
    predictions = [
        (first, replace(first.passage, relations=())),
        (second, narrower.select(second.context)),
    ]
    merged = merge_windows(document, predictions)
    assert links_of(merged) == {("a peak", "Direct-Defines", "bare tor")}


def test_a_repeated_sentence_is_read_once_with_the_labels_of_both():
    once = drop_repeats(REPEATED)
    assert [once.text_of(s) for s in once.sentences] == ["Snow packs.", "This is firning.", "Good."]
    assert len(once.spans) == 3
    assert links_of(once) == links_of(REPEATED)


def test_a_prediction_is_copied_to_the_repeats():
    restored = restore_repeats(drop_repeats(REPEATED), REPEATED)
    assert restored.sentences == REPEATED.sentences
    assert restored.spans == REPEATED.spans
    assert len(restored.relations) == 4
    assert spans_of(restored)[-1] == ("Term", "firning")
