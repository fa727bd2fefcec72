from dataclasses import replace

import pytest

from defext_allennlp.glossary.proposers.headwords import headwords, with_aliases
from defext_allennlp.glossary.proposers.mentions import find_mentions
from tests.helpers import marked


@pytest.mark.parametrize(
    "text, definition",
    [
        ("A [Term|kiln] is [Definition|an oven].", "an oven"),
        (
            "A [Term|kiln] is [Definition|an insulated] oven for clay, I hear.",
            "an insulated oven for clay",
        ),
        ("A [Term|kiln] is [Definition|an oven (for clay]).", "an oven (for clay)"),
        ("A [Term|kiln] is a hot oven.", "a hot oven"),
        ("Wet runny clay is called [Term|slip].", "Wet runny clay"),
        ("Clay [Definition|dries out] and is called [Term|greenware].", "dries out"),
        (
            "The pot cracks in the kiln. This is called [Term|dunting].",
            "The pot cracks in the kiln",
        ),
        (
            "Clay loses water. [Definition|Such slow even shrinking] is called [Term|setting].",
            "Clay loses water. Such slow even shrinking",
        ),
    ],
)
def test_a_definition_is_a_whole_phrase(text, definition):
    passage = marked(text)
    [mention] = find_mentions(passage)
    assert passage.text_of(mention.definition) == definition


@pytest.mark.parametrize(
    "naming, terms",
    [
        ("This is called dunting.", ["dunting"]),
        ("This fault is often known as a “cooling crack”.", ["cooling crack"]),
        ("This is called [Definition|dunting].", ["dunting"]),
        ("This is called into question.", []),
        ("This is called for.", []),
    ],
)
def test_a_plain_naming_needs_no_tag(naming, terms):
    passage = marked(f"The pot cracks in the kiln. {naming}")
    found = [
        (passage.text_of(m.term), passage.text_of(m.definition)) for m in find_mentions(passage)
    ]
    assert found == [(term, "The pot cracks in the kiln") for term in terms]


def test_an_apposition_comes_before_an_unlinked_definition():
    passage = marked("[Definition|Old shards] go to [Term|menders], who glue broken pots.")
    [mention] = find_mentions(replace(passage, relations=()))
    assert passage.text_of(mention.definition) == "glue broken pots"


def test_an_unsure_definition_runs_past_commas():
    passage = marked("A [Term|frit] is [Definition|sand], soda and lime, fused; it is sold ground.")
    passage = replace(passage, spans=tuple(replace(span, score=0.1) for span in passage.spans))
    [mention] = find_mentions(passage)
    assert passage.text_of(mention.definition) == "sand, soda and lime, fused"


def test_an_article_never_opens_a_headword():
    passage = marked("[Term|A kiln] is [Definition|an oven].")
    [mention] = find_mentions(passage)
    assert [passage.text_of(own.span) for own in headwords(passage.text, mention)] == ["kiln"]


def test_headwords_are_the_tagged_term_and_the_phrases_around_it():
    passage = marked("[Term|The porosity of the clay] body is [Definition|its share of holes].")
    [mention] = find_mentions(passage)
    first, *others = (passage.text_of(own.span) for own in headwords(passage.text, mention))
    assert first == "porosity of the clay"
    assert set(others) == {"porosity", "clay", "clay body", "porosity of the clay body"}


@pytest.mark.parametrize(
    "text",
    [
        "A [Term|solid-state drive (SSD)] is [Definition|a disk without motors].",
        "A solid-state [Term|drive] (SSD) is [Definition|a disk without motors].",
        "A solid-state drive ([Term|SSD]) is [Definition|a disk without motors].",
    ],
)
def test_the_name_is_the_term_and_its_abbreviation_the_alias(text):
    passage = marked(text)
    [mention] = find_mentions(passage)
    term, [alias] = with_aliases(passage.text, mention, headwords(passage.text, mention)[0].span)
    assert (passage.text_of(term), passage.text_of(alias)) == ("solid-state drive", "SSD")
