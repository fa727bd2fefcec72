import pytest

from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.abbreviations import find_abbreviations


def found(text):
    passage = segment(text)
    return [
        (passage.text_of(proposal.term), passage.text_of(proposal.definition))
        for proposal in find_abbreviations(passage)
    ]


@pytest.mark.parametrize(
    "short, long",
    [
        ("LWL", "low water line"),
        ("AAA", "alpha amino acid"),
        ("DoT", "Department of Transport"),
        ("OPW", "Office of Public Works"),
        ("OTC", "over-the-counter"),
        ("TOC", "table of contents"),
        ("SOPs", "standard operating procedures"),
        ("R&D", "research and development"),
        ("rpm", "revolutions per minute"),
        ("kWh", "kilowatt hour"),
        ("ECG", "electrocardiogram"),
        ("Hb", "haemoglobin"),
        ("mRNA", "messenger RNA"),
        ("HSP70", "heat shock protein 70"),
        ("HSP70", "heat shock protein"),
        ("PS2", "photosystem II"),
        ("GABA", "gamma-aminobutyric acid"),
        ("NIOSH", "National Institute for Occupational Safety and Health"),
        ("NASEM", "National Academies of Sciences, Engineering, and Medicine"),
        ("BMR", "basal resting metabolic rate"),
        ("UTC", "Coordinated Universal Time"),
        ("Tmax", "maximum temperature"),
    ],
)
@pytest.mark.parametrize("form", ["We wrote of the {long} ({short}).", "See {short} ({long}) now."])
def test_either_order(form, short, long):
    assert found(form.format(short=short, long=long)) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "Note the mean sea level [MSL] here.",
        "Note the mean sea level (“MSL”) here.",
        "Note the mean sea level (hereinafter MSL) here.",
        "Note the mean sea level (or MSL for short) here.",
        "Note the mean sea level (MSL; see the chart) here.",
        "Note the mean sea level, or MSL, here.",
        "Note the mean sea level, abbreviated as MSL.",
        "Note the datum (mean sea level, MSL) here.",
        "Note the datum (for us, the mean sea level (MSL) at Newlyn) here.",
        "MSL stands for mean sea level.",
        "MSL, short for mean sea level, is our datum.",
        "MSL: mean sea level",
    ],
)
def test_ways_to_give_one(text):
    assert found(text) == [("MSL", "mean sea level")]


@pytest.mark.parametrize(
    "text",
    [
        "Items in various (iv) places.",
        "The buyer (B) pays.",
        "Take an arbitrary x (A(x) holds).",
        "They moved to the seaside town (Scarborough).",
        "He had a walk each Saturday (West, 2011).",
        "Most of the wells had opened (WHO, 2019).",
        "The fees in the schedule (“Fees”) are due.",
        "It happens in an emergency (i.e., seldom).",
        "She turned her eyes (the ones he loved) away.",
        "We met Ann Bell. Carl (ABC) came later.",
        "Call parse_options(PARSE) first.",
        "The BBC (which was founded in 1922) agreed.",
    ],
)
def test_other_brackets(text):
    assert found(text) == []


def test_it_is_of_its_own_kind():
    (proposal,) = find_abbreviations(segment("the high water mark (HWM)"))
    assert (proposal.kind, proposal.found_by) == ("abbreviation", "rule")
