import pytest

from defext_allennlp.glossary.merging import merge_entries
from tests.helpers import entry


@pytest.mark.parametrize(
    "first, second",
    [
        ("Kiln", "the kilns"),
        ("galaxy", "Galaxies"),
        ("nucleus", "nuclei"),
        ("law of motion", "laws of motion"),
        ("black-hole", "black hole"),
        ("Ohm’s law", "Ohm's law"),
    ],
)
def test_spellings_of_one_term_merge_with_the_best_first(first, second):
    [merged] = merge_entries([entry(first, "worse", score=0.4), entry(second, "better")])
    assert (merged.term, merged.definition, merged.aliases) == (second, "better", ())
    assert [other.definition for other in merged.others] == ["worse"]


@pytest.mark.parametrize("first, second", [("C", "C++"), ("mas", "mast"), ("A-frame", "frame")])
def test_different_terms_stay_apart(first, second):
    assert len(merge_entries([entry(first), entry(second)])) == 2


def test_an_abbreviation_joins_its_name_but_a_word_does_not():
    entries = [entry("liquid air delivery", aliases=("LAD",)), entry("LADs", "x", score=0.5)]
    [merged] = merge_entries(entries)
    assert (merged.aliases, len(merged.others)) == (("LAD",), 1)
    assert len(merge_entries([entries[0], entry("lad")])) == 2


def test_merging_again_changes_nothing_and_repeats_go():
    merged = merge_entries([entry("b"), entry("É"), entry("b", "x"), entry("b"), entry("f")])
    assert [(e.term, len(e.others)) for e in merged] == [("b", 1), ("É", 0), ("f", 0)]
    assert merge_entries(merged) == merged
