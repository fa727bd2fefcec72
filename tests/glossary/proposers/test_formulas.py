import random

import pytest

from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers import formulas
from defext_allennlp.glossary.proposers.formula_table import FORMULAS
from defext_allennlp.glossary.proposers.formulas import match_each, match_formulas


def found(text):
    return [
        tuple(" ".join(p.text_of(s).split()) for s in (f.term, f.definition, *f.aliases))
        for p in (segment(passage.text) for passage in split_passages(text))
        for f in match_formulas(p)
    ]


@pytest.mark.parametrize("formula", FORMULAS, ids=lambda formula: formula.name)
def test_a_row_matches_its_example_with_the_others_or_alone(formula, monkeypatch):
    passage = segment(formula.example)
    ((row, proposal),) = match_each(passage)
    assert row is formula and proposal.score == formula.score
    monkeypatch.setattr(formulas, "FORMULAS", [formula])
    assert match_formulas(passage) == [proposal]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»", "„“", ("``", "''")])
@pytest.mark.parametrize("term", ["Owner’s Risk", "Owner's Risk", "workers’ council", "U.S. Price"])
def test_a_quoted_term_is_whole(marks, term):
    assert found(f"{marks[0]}{term}{marks[1]} means the sum due.") == [(term, "the sum due")]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("‘Port State’ (‘State’) shall mean the host.", ("Port State", "the host", "State")),
        ('"Seller" or "we" refers to the shop.', ("Seller", "the shop", "we")),
        ('"The Hirer," "You," and "Your" refer to the user.', ("Hirer", "the user", "You", "Your")),
        ('"Net Asset Value" (NAV) is defined as the rest.', ("Net Asset Value", "the rest", "NAV")),
        ('"Daily Quantity (DQ)" means a tonne.', ("Daily Quantity", "a tonne", "DQ")),
        ("Net Weight (NW) means the load alone.", ("Net Weight", "the load alone", "NW")),
        (
            "(b) Grazing licence or licence means a permit.",
            ("Grazing licence", "a permit", "licence"),
        ),
        ("Board or Authority means the trustees.", ("Board", "the trustees", "Authority")),
        ("(b) oil or gas well means a borehole.", ("oil or gas well", "a borehole")),
        ("Terms and Conditions means these rules.", ("Terms and Conditions", "these rules")),
        ("The words sell, sold and sale mean a transfer.", ("sell", "a transfer", "sold", "sale")),
        ("Here, the terms hire and hiring mean a loan.", ("hire", "a loan", "hiring")),
        ("keeper of a dog means its owner;", ("keeper", "its owner")),
        ("You means the licensee.", ("You", "the licensee")),
    ],
)
def test_names(text, expected):
    assert found(text) == [expected]


@pytest.mark.parametrize("marks", ["‘’", "“”", "''", '""'])
@pytest.mark.parametrize("shape", ["{}dry{} dock", "ship’s {}wet{} berth", "sale {}as seen{}"])
def test_a_term_may_hold_a_quotation(marks, shape):
    opens, closes = marks
    term = shape.format(opens, closes)
    text = f"{opens}{term}{closes} or {opens}lot{closes} means the place."
    assert found(text) == [(term, "the place", "lot")]


@pytest.mark.parametrize("term", ["dock", "Owner’s Risk", "workers’ council"])
def test_doubled_marks_nest_nothing(term):
    assert found(f"‘‘{term}’’ means the place.") == [(term, "the place")]


def test_terms_that_share_a_pointer_stay_apart():
    assert found("“Tenant” and “Rent” have the meanings given in the Lease.") == [
        ("Tenant", "the meanings given in the Lease"),
        ("Rent", "the meanings given in the Lease"),
    ]


@pytest.mark.parametrize(
    "text, definition",
    [
        ("(3) ‘keeper’, in relation to a dog, means its owner;", "its owner"),
        ("“Keeper” means, in relation to a dog, its owner.", "its owner"),
        ("“Keeper” means, for any dog, cat or horse, its owner.", "its owner"),
        ('To "ship" a part means to send it.', "to send it"),
        ('The "Terms" refers, collectively, to these rules.', "these rules"),
        ('"Site" includes the car park.', "includes the car park"),
        ("“Including” means “including without limit”.", "including without limit"),
        ("“Low Mark” means −3 °C.", "−3 °C"),
        ("“Margin” means: -1.25 per cent.", "-1.25 per cent"),
        ("“Margin” means – the spread.", "the spread"),
        ("“Margin” means .5 per cent.", ".5 per cent"),
        ("“Rate” means the sum in Exh. C of the Lease.", "the sum in Exh. C of the Lease"),
        ("“Rate” means the sum in Subd. 4 of the Code.", "the sum in Subd. 4 of the Code"),
        ("“Office” means the Dept. Head’s room. It is locked.", "the Dept. Head’s room"),
        ("“Plan” means the map in Annex B. Tenant may copy it.", "the map in Annex B"),
        ("“Plan” means the map. A copy is enclosed.", "the map"),
        ("“Area” means the U.S.", "the U.S."),
        ("Here: (a) “day” means a weekday; (b) headings do not count.", "a weekday"),
        ("(a) “Tool” means (a) a saw; or (b) an axe.", "(a) a saw; or (b) an axe"),
    ],
)
def test_bounds(text, definition):
    assert [entry[1] for entry in found(text)] == [definition]


@pytest.mark.parametrize(
    "exclusion",
    [
        "It does not include a trailer",
        "A Vehicle shall not include a trailer",
        "“Vehicle” excludes trailers",
        "“Vehicle” also includes a van",
        "“Vehicle” includes a van",
        "However, the term does not cover trailers",
        "For the avoidance of doubt, Vehicles do not include trailers",
        "A trailer is not a Vehicle",
        "Trailers are excluded",
    ],
)
def test_a_definition_keeps_its_exclusions(exclusion):
    text = f"“Vehicle” means a car. {exclusion}. The Rent includes fuel."
    assert found(text) == [("Vehicle", f"a car. {exclusion}")]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n", "\n    "])
def test_a_list_is_part_of_the_definition(gap):
    text = gap.join(["“Plant” means:", "(a) the crane;", "(b) the hoist; and", "(c) the pump."])
    assert found(f"{text}\n\nThe Hirer insures it.") == [
        ("Plant", "(a) the crane; (b) the hoist; and (c) the pump")
    ]


@pytest.mark.parametrize(
    "items",
    [
        ["(a) A crane. It may be hired.", "(b) A hoist"],
        ["(a) a crane;", "(a.1) a winch;", "(b) a hoist"],
        ["(a) a crane that is", "(i) fixed, or", "(ii) towed; and", "(b) a hoist"],
        ["(a) a crane; or", "(b) a hoist,", "but not a ladder"],
        ["• a crane", "• a hoist"],
        ["a crane;", "a hoist; and", "a pump"],
    ],
)
def test_kinds_of_list(items):
    text = "\n\n".join(["“Plant” means:", *items])
    assert found(f"{text}.\n\nThe Hirer insures it.") == [("Plant", " ".join(items))]


def test_an_item_ends_at_the_next():
    items = [
        "In this Act:",
        "(1) ‘ewe’ means a female sheep;",
        "(2) ‘ram’ means:",
        "(a) a male; or",
        "(b) a tup;",
        "(3) headings are no part of it; and",
        "(4) ‘lamb’ means a young one.",
    ]
    assert found("\n".join(items)) == [
        ("ewe", "a female sheep"),
        ("ram", "(a) a male; or (b) a tup"),
        ("lamb", "a young one"),
    ]


@pytest.mark.parametrize("joint", ["; and ", "; and for this purpose ", ". In this definition, "])
@pytest.mark.parametrize("inner", ["“heavy”", "heavy"])
def test_a_nested_definition_is_its_own_entry(joint, inner):
    assert found(f"“Lorry” means a heavy van{joint}{inner} means over two tonnes.") == [
        ("Lorry", "a heavy van"),
        ("heavy", "over two tonnes"),
    ]


def test_a_definition_keeps_one_that_is_a_part_of_it():
    assert found("“Lorry” means a heavy van, where heavy means laden.") == [
        ("Lorry", "a heavy van, where heavy means laden"),
        ("heavy", "laden"),
    ]
    assert found("“Lorry” means a heavy van (where “heavy” means laden) with a ramp.") == [
        ("Lorry", "a heavy van (where “heavy” means laden) with a ramp"),
        ("heavy", "laden"),
    ]
    assert found("“Load” means:\n(a) ore, where “ore” means rock; or\n(b) coal.") == [
        ("Load", "(a) ore, where “ore” means rock; or (b) coal"),
        ("ore", "rock"),
    ]


def test_a_label_gets_the_phrase_that_it_names():
    text = (
        "This Lease Agreement (the “Lease”) is made on 4 June 2031 (the “Start Date”) between "
        "Fell Estates Limited, a company formed in Kendal, of 2 Mill Lane, Kendal (“Landlord”) and "
        "Tarn Bakery (the “Tenant” or “you”). In return, the Landlord shall provide the ovens "
        "shown in Annex 2 (together, the “Equipment”)."
    )
    assert found(text) == [
        ("Lease", "This Lease Agreement"),
        ("Start Date", "4 June 2031"),
        ("Landlord", "Fell Estates Limited, a company formed in Kendal, of 2 Mill Lane, Kendal"),
        ("Tenant", "Tarn Bakery", "you"),
        ("Equipment", "the ovens shown in Annex 2"),
    ]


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
        "Reasonable means must be used to warn the driver.",
        "(a) The place and means for serving notice are agreed.",
        "“Rent” shall not mean a deposit.",
        "“Rent” never includes a deposit.",
        "Capitalised terms have the meanings given in the Lease.",
        "The Hirer shall pay a deposit (the “Deposit”).",
        "“Buyer” and “Seller” mean the farm and the mill respectively.",
        "“Plant” means:",
    ],
)
def test_what_only_looks_like_a_formula(text):
    assert found(text) == []


def test_definitions_within_definitions_do_not_grow_without_end():
    passage = segment("“Box” means a tin (" * 400)
    assert sum(len(passage.text_of(p.definition)) for p in match_formulas(passage)) < 25 * len(
        passage.text
    )


def test_any_jumble_of_formulas_gives_spans_within_the_text():
    draws = random.Random(0)
    pieces = " ".join(formula.example for formula in FORMULAS).split()
    pieces += ["\n\n", "(a)", "(b)", "(", ")", ":", ";", "“", "-", "."] * 5
    matched = 0
    for _ in range(300):
        starts = (draws.randrange(len(pieces)) for _ in range(8))
        passage = segment(" ".join(" ".join(pieces[n : n + draws.randint(1, 5)]) for n in starts))
        for proposal in match_formulas(passage):
            matched += 1
            for span in (proposal.term, proposal.definition, *proposal.aliases):
                assert 0 <= span.start < span.end <= len(passage.text)
                assert passage.text_of(span) == passage.text_of(span).strip()
    assert matched > 50
