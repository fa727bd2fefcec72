import pytest

from defext_allennlp.glossary.merging import merge_entries
from tests.helpers import entry


def short(term, long, **fields):
    return entry(term, long, kind="abbreviation", **fields)


def names(*entries):
    merged = merge_entries(entries)
    assert merge_entries(merged) == merged
    return [(entry.term, *entry.aliases) for entry in merged]


def test_spellings_from_two_texts_merge_with_the_best_first():
    worse = entry("Kiln", "worse", score=0.4, importance=0.8, source="a")
    [merged] = merge_entries([worse, entry("the kilns", "better", importance=0.1, source="b")])
    assert (merged.term, merged.definition, merged.aliases) == ("the kilns", "better", ())
    assert (merged.others, merged.importance) == ((worse,), 0.8)


@pytest.mark.parametrize(
    "first, second",
    [
        ("A Shares", "Shares"),
        ("Service", "Services"),
        ("MW", "mW"),
        ("aid", "AIDS"),
        ("Company", "the Company"),
        ("Work", "work"),
    ],
)
def test_a_text_that_defines_both_spellings_has_two_terms(first, second):
    meanings = {first: "one thing", second: "another"}
    entries = [entry(term, own, context=f"“{term}” means {own}.") for term, own in meanings.items()]
    assert names(*entries) == [(first,), (second,)]


@pytest.mark.parametrize("found_by, count", [("model", 1), ("rule", 2)])
def test_a_plural_is_another_term_only_where_it_is_formally_defined(found_by, count):
    meanings = {"glaze": "a glassy coat", "glazes": "coats for pots"}
    assert len(names(*(entry(*own, found_by=found_by) for own in meanings.items()))) == count


def test_two_spellings_with_one_definition_are_one_term():
    assert names(entry("Party"), entry("Parties")) == [("Party",)]


def test_the_capital_that_opens_a_sentence_makes_no_second_term():
    opening = entry("Slip", "wet clay", context="Slip is wet clay.")
    assert names(opening, entry("slip", "a paste", context="It is called slip.")) == [("Slip",)]


def test_the_definition_of_a_short_form_joins_its_name_but_a_word_does_not():
    entries = [entry("liquid air delivery", aliases=("LAD",)), entry("LADs", "x", score=0.5)]
    [merged] = merge_entries(entries)
    assert (merged.aliases, len(merged.others)) == (("LAD",), 1)
    assert len(merge_entries([entries[0], entry("lad")])) == 2


@pytest.mark.parametrize(
    "terms, expected",
    [
        (["Firing Cycles"], ("Firing Cycles", "FC")),
        (["FC"], ("FC", "firing cycle")),
        (["FC", "firing cycle"], ("FC", "firing cycle")),
    ],
)
def test_an_abbreviation_joins_the_entry_of_either_form(terms, expected):
    entries = [entry(term, f"{term} thing", score=0.9 - n / 10) for n, term in enumerate(terms)]
    assert names(short("FC", "firing cycle"), *entries) == [expected]


def test_an_abbreviation_alone_is_an_entry():
    [merged] = merge_entries([short("FC", "firing cycle"), short("FCs", "Firing Cycles")])
    assert (merged.kind, merged.definition, merged.others) == ("abbreviation", "firing cycle", ())


def test_a_short_form_of_two_names_takes_the_one_in_its_own_text():
    term = entry("CT", "a scan", source="a")
    scan, tax = short("CT", "computed tomography", source="a"), short("CT", "corporation tax")
    merged = merge_entries([term, scan, tax])
    assert [(e.definition, e.aliases) for e in merged] == [
        ("a scan", ("computed tomography",)),
        ("corporation tax", ()),
    ]


@pytest.mark.parametrize("source, others", [("a", 0), ("b", 1)])
def test_a_cross_reference_yields_to_a_definition(source, others):
    pointer = entry("Fee", "the meaning given in clause 4", score=0.99, source=source)
    [merged] = merge_entries([pointer, entry("Fee", "the price", score=0.5, source="a")])
    assert (merged.definition, len(merged.others)) == ("the price", others)
    assert merge_entries([pointer]) == [pointer]


def test_the_order_is_alphabetical_and_repeats_go():
    merged = merge_entries([entry("b"), entry("É"), entry("b", "x"), entry("b"), entry("f")])
    assert [(e.term, len(e.others)) for e in merged] == [("b", 1), ("É", 0), ("f", 0)]
