from tests.helpers import entry
from tools.bundling.corpus import excerpt, marked
from tools.bundling.scoring import Counts, count_glossary, count_usable
from tools.bundling.training_data import own_labels, taught


def test_a_usable_entry_needs_the_name_and_nearly_all_of_the_wording():
    record = {
        "text": "A tarn is a small lake in a corrie. A col is a pass.",
        "pairs": [
            {"term": [2, 6], "definition": [10, 34]},
            {"term": [38, 41], "definition": [45, 51]},
        ],
    }
    entries = [entry("Tarns", "small lake in a corrie"), entry("col", "a corrie"), entry("lake")]
    assert count_usable(record, entries) == Counts(right=1, gold=2, proposed=3)


def test_a_glossary_entry_needs_the_name_and_some_of_the_wording():
    glossary = [
        {"term": "light-year (ly)", "definition": "the distance that light travels in a year"},
        {"term": "kiln", "definition": "an oven for clay"},
        {"term": "slip", "definition": "wet clay"},
    ]
    entries = [
        entry("light year", "a distance"),
        entry("Kilns", "hot"),
        entry("slip", "clay " * 33),
    ]
    assert count_glossary({"glossary": glossary}, entries) == Counts(right=1, gold=3, proposed=3)


def test_an_excerpt_keeps_the_marks_that_lie_in_it():
    record = {"id": "a", "text": "A tarn. A col.", "key_terms": [[2, 6], [10, 13]]}
    own = excerpt(record, 8, 14)
    assert (own["text"], own["key_terms"]) == ("A col.", [[2, 5]])


def test_no_training_label_is_on_development_text(corpora):
    dev = {line for record in marked("dev/*/*") for line in record["text"].splitlines()}
    texts = [
        record["text"] for record in [*own_labels("written_*"), *own_labels("hard_*"), *taught()]
    ]
    assert len(texts) > 2000
    assert not [text for text in texts if len(text) > 100 and text in dev]
