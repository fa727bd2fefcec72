import pytest

from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.rules import apply_rules


def found(text):
    return [
        tuple(" ".join(p.text_of(s).split()) for s in (f.term, f.definition, *f.aliases))
        for p in (segment(passage.text) for passage in split_passages(text))
        for f in apply_rules(p)
    ]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»", "„“", ("``", "''")])
@pytest.mark.parametrize("term", ["Owner’s Risk", "Owner's Risk", "workers’ council", "U.S. Price"])
def test_a_quoted_term_is_whole(marks, term):
    assert found(f"{marks[0]}{term}{marks[1]} means the sum due.") == [(term, "the sum due")]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("‘Port State’ (‘State’) shall mean the host.", ("Port State", "the host", "State")),
        ('"Seller" or "we" refers to Acme.', ("Seller", "Acme", "we")),
        ('"Net Asset Value" (NAV) is defined as the rest.', ("Net Asset Value", "the rest", "NAV")),
        ("(3) ‘keeper’, in relation to a dog, means its owner;", ("keeper", "its owner")),
        ('To "ship" a part means to send it.', ("ship", "to send it")),
        ('"Object" form shall mean any compiled form.', ("Object", "any compiled form")),
        ('"Site" includes the car park.', ("Site", "the car park")),
        ('"Fee" has the meaning in clause 2.', ("Fee", "the meaning in clause 2")),
        ("(a) ‘lot’: the units made in a day;", ("lot", "the units made in a day")),
        ("Rent Day means the first of the month.", ("Rent Day", "the first of the month")),
        ("Acme Ltd of Leeds (the “Buyer”) agrees.", ("Buyer", "Acme Ltd of Leeds")),
        ("A set is said to be convex if it holds its chords.", ("convex", "it holds its chords")),
    ],
)
def test_formulas(text, expected):
    assert found(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "It was sent by means of a courier.",
        'The "Goods" may be sent by any means available.',
        "This means the end of the lease.",
        "A late frost means that the crop fails.",
        'She said "stop" and he is a good listener.',
        "“That wheel is bent” means that it wobbles.",
        "Electronic means of payment are allowed.",
    ],
)
def test_what_only_looks_like_a_formula(text):
    assert found(text) == []


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n", "\n    "])
def test_a_list_is_part_of_the_definition(gap):
    text = gap.join(["“Plant” means:", "(a) the crane;", "(b) the hoist; and", "(c) the pump."])
    assert found(f"{text}\n\nThe Hirer insures it.") == [
        ("Plant", "(a) the crane; (b) the hoist; and (c) the pump")
    ]


def test_each_item_of_a_list_of_definitions_ends_at_the_next():
    text = "In this Act:\n(1) ‘ewe’ means a female sheep;\n(2) ‘ram’ means:\n(a) a male; or\n(b) a tup;\n(3) ‘lamb’ means a young one."  # noqa: E501
    assert found(text) == [
        ("ewe", "a female sheep"),
        ("ram", "(a) a male; or (b) a tup"),
        ("lamb", "a young one"),
    ]


def test_two_formulas_in_one_sentence():
    assert found('"Day" means a weekday, and "Week" means five Days.') == [
        ("Day", "a weekday"),
        ("Week", "five Days"),
    ]
