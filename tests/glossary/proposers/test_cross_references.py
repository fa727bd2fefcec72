import pytest

from defext_allennlp.glossary.proposers.cross_references import is_cross_reference


@pytest.mark.parametrize(
    "definition",
    [
        "the meaning given in clause 3",
        "has the meaning ascribed to it in the recitals",
        "shall have the same meaning as in the Harbours Act",
        "the respective meanings set out below",
        "the meaning in\nSchedule 2",
        "the definition in section 4",
        "the meaning of that term in Article 4",
        "as defined in Section 2.6",
        "defined above",
        "as set out in clause 9",
        "see paragraph (b)",
    ],
)
def test_a_pointer(definition):
    assert is_cross_reference(definition)


@pytest.mark.parametrize(
    "definition",
    [
        "the meaning of a word in its context",
        "the meaning that a listener infers",
        "the definition of a class together with its methods",
        "the pumps listed in Schedule 1",
        "a ship as defined in section 2 that carries oil",
        "defined by its four corners",
        "as set out in neat rows",
        "",
    ],
)
def test_a_definition(definition):
    assert not is_cross_reference(definition)
