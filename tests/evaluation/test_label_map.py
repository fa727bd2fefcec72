import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.evaluation.label_map import check_label_map, relabel, trim_articles
from tests.helpers import links_of, marked, spans_of


def test_labels_are_renamed_or_left_out_with_their_links():
    document = marked(
        "[Name|Slip] or [Also|slurry] is [Gloss|wet clay]. We left.",
        [("AKA", 1, 0), ("Direct-Defines", 2, 0)],
    )
    mapped = relabel(document, {"Name": "Term", "Also": None, "Gloss": "Definition"})
    assert spans_of(mapped) == [("Term", "Slip"), ("Definition", "wet clay")]
    assert links_of(mapped) == {("wet clay", "Direct-Defines", "Slip")}
    assert [sentence.is_definition for sentence in mapped.sentences] == [True, False]


@pytest.mark.parametrize(
    "label_map", [{"A": "B", "B": "C"}, {"A": "B", "B": None}, {"Definition": "DEF"}, {"A": 1}]
)
def test_an_unsound_map_is_refused(label_map):
    with pytest.raises(InputError):
        check_label_map(label_map)


def test_only_terms_lose_an_article_and_never_their_last_word():
    text = "[Term|The kiln] is [Definition|an oven], and [Term|A] is [Alias-Term|a theta]."
    trimmed = [words for _, words in spans_of(trim_articles(marked(text)))]
    assert trimmed == ["kiln", "an oven", "A", "theta"]
