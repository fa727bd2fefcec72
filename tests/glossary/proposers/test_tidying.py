import pytest

from defext_allennlp.core.document import Span
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.proposers.tidying import tidied


def tidy(text, *found):
    def span(words):
        return Span("", text.index(words), text.index(words) + len(words))

    passage = segment(text)
    proposals = [Proposal(span(t), span(d), (), score, "model") for t, d, score in found]
    return {
        passage.text_of(own.term): passage.text_of(own.definition)
        for own in tidied(passage, proposals)
    }


@pytest.mark.parametrize(
    "text, given, whole",
    [
        ("A tarn (a small lake) lay there.", "a small lake) lay", "a small lake"),
        (
            "A tarn is (a) a lake or (b) a pool.",
            "a) a lake or (b) a pool",
            "(a) a lake or (b) a pool",
        ),
        ("A tarn is a lake (a cold one) up high.", "a lake (a cold", "a lake (a cold one)"),
        ("A tarn (that is, a lake) lay there.", "a lake) lay", "a lake"),
        ('A tarn is a "high lake" to some.', 'a "high lake', 'a "high lake"'),
        ("A tarn is “high” water.", "high” water", "“high” water"),
        ("Insert “tarn means a lake.”", "a lake.”", "a lake"),
        (r"The tarn $\text{T} = x$ is set.", "{T} = x", r"$\text{T} = x$"),
        ("A tarn is a subset of X.", "a subset of X.", "a subset of X"),
    ],
)
def test_a_definition_ends_at_a_whole_bracket_quotation_or_formula(text, given, whole):
    assert tidy(text, ("tarn", given, 0.9)) == {"tarn": whole}


@pytest.mark.parametrize(
    "definition",
    ["a point of [0, 1)", "a) a lake or b) a pool", 'a pipe of 5"', "a lake in the U.S.", "$5"],
)
def test_what_only_looks_cut_stays(definition):
    text = f"At $2 or so a tarn is {definition}"
    assert tidy(text, ("tarn", definition, 0.9)) == {"tarn": definition}


def test_a_bracket_is_not_closed_across_the_term():
    assert tidy("A lake (or tarn) lay there.", ("tarn", "A lake (or", 0.9))["tarn"] == "A lake (or"


@pytest.mark.parametrize("score, terms", [(0.5, ["tarn"]), (0.95, ["corrie", "tarn"])])
def test_a_term_does_not_borrow_the_definition_of_a_surer_one(score, terms):
    text = "We reach a corrie. A small lake is called a tarn."
    found = ("corrie", "A small lake", score), ("tarn", "A small lake", 0.9)
    assert list(tidy(text, *found)) == terms


def test_a_definition_does_not_hold_its_own_term():
    assert tidy("It is low, or else high.", ("high", "low, or else high", 0.9)) == {}
