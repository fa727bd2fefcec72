from dataclasses import replace

from defext_allennlp.core.document import Span
from tests.helpers import entry, links_of, marked, spans_of
from tools.bundling.scoring import Counts, count
from tools.bundling.student_data import with_key_terms
from tools.bundling.styles import read_styles
from tools.bundling.textbooks import DEV, RANKER, TAGGER, read_chapters


def test_an_entry_needs_the_name_and_enough_of_the_wording():
    glossary = [
        {"term": "light-year (ly)", "definition": "the distance that light travels in a year"},
        {"term": "kiln", "definition": "an oven for clay"},
        {"term": "slip", "definition": "wet clay"},
    ]
    entries = [entry("LY", "a distance"), entry("Kilns", "hot"), entry("slip", "clay " * 33)]
    assert count([*entries, entry("pot")], glossary) == Counts(right=1, gold=3, proposed=4)
    assert count(entries[1:], glossary, terms_only=True) == Counts(right=2, gold=3, proposed=2)


def test_key_terms_correct_the_teacher():
    taught = marked(
        "[Term|The porosity of clay] is [Definition|its share of holes]. "
        "[Term|Glaze] is [Definition|nice]. Grog is [Definition|ground pottery]. Wedging helps.",
        [("Direct-Defines", 1, 0), ("Direct-Defines", 3, 2)],
    )
    probabilities = zip(taught.sentences, [0.9, 0.3, 0.3, 0], strict=True)
    taught = replace(taught, sentences=tuple(replace(s, probability=p) for s, p in probabilities))
    starts = {word: taught.text.index(word) for word in ("porosity", "Grog", "Wedging")}
    labelled = with_key_terms(taught, [Span("Term", n, n + len(w)) for w, n in starts.items()])
    assert links_of(labelled) == {
        ("its share of holes", "Direct-Defines", "The porosity"),
        ("ground pottery", "Direct-Defines", "Grog"),
    }
    assert ("Term", "Wedging") in spans_of(labelled) and len(labelled.spans) == 5
    assert [s.is_definition for s in labelled.sentences] == [True, False, True, False]


def test_styles_are_read_and_dev_is_apart():
    train, dev = read_styles("train"), read_styles("dev")
    assert spans_of(dev[0]) == [
        ("Term", "tournament"),
        ("Definition", "a directed graph with exactly one arc between each pair of vertices"),
    ]
    assert not {d.text for d in train} & {d.text for d in dev}


def test_each_section_serves_one_purpose(corpora):
    chapters = read_chapters(TAGGER, RANKER, DEV)
    sections = [(c.book, section["id"]) for c in chapters for section in c.sections]
    assert (len(chapters), len(sections), len(set(sections))) == (81, 499, 499)
