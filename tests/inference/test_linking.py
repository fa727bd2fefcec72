import numpy as np
import pytest

from defext_allennlp.inference.linking import definition_pairs, link_best, link_nearest, span_table
from tests.helpers import links_of, marked


def pairs_of(document):
    return [tuple(map(document.text_of, pair)) for pair in definition_pairs(document)]


def test_each_span_is_linked_to_the_nearest_that_it_may_point_at():
    document = marked(
        "[Term|Scree] ([Alias-Term|talus]) is [Definition|loose rock], whereas a "
        "[Term|tor] is [Definition|a bare peak]."
    )
    assert links_of(link_nearest(document)) == {
        ("talus", "AKA", "Scree"),
        ("loose rock", "Direct-Defines", "Scree"),
        ("a bare peak", "Direct-Defines", "tor"),
    }


def test_a_definition_reaches_only_a_neighbouring_term_that_has_none():
    assert pairs_of(marked("Meet the [Term|tor]. It is [Definition|a peak].")) == [
        ("tor", "a peak")
    ]
    assert pairs_of(marked("Meet the [Term|tor]. Look. It is [Definition|a peak].")) == []
    taken = marked("A [Term|tor] is [Definition|a peak]. That is [Definition|a hill].")
    assert pairs_of(taken) == [("tor", "a peak")]


def test_a_referential_definition_resolves_to_what_it_refers_to():
    document = marked(
        "[Definition|Snow turns to ice]. [Referential-Definition|This] is called [Term|firning].",
        [("Refers-To", 1, 0), ("Indirect-Defines", 1, 2)],
    )
    assert pairs_of(document) == [("firning", "Snow turns to ice")]


def test_a_referential_term_resolves_and_an_unresolved_or_circular_one_gives_no_pair():
    text = "See the [Term|tor]. [Referential-Term|It] is [Definition|a peak]."
    defines = ("Indirect-Defines", 2, 1)
    assert pairs_of(marked(text, [("Refers-To", 1, 0), defines])) == [("tor", "a peak")]
    assert pairs_of(marked(text, [defines])) == []
    assert pairs_of(marked(text, [("Refers-To", 1, 1), defines])) == []


def test_span_table_counts_tokens_over_the_whole_passage():
    document = marked("See the [Term|tor]. [Other|It] is [Definition|a peak].")
    assert span_table(document, ["Definition", "Term"]) == [
        [2, 3, 0, 1],
        [4, 5, 1, -1],
        [6, 8, 1, 0],
    ]


@pytest.mark.parametrize(
    "first, cost, terms",
    [
        ([0.1, 0.4, 0.5], 0, ["col", "col"]),
        ([0.1, 0.4, 0.5], 2, ["Tor", "col"]),
        ([0.01, 0.01, 0.98], 2, ["col", "col"]),
        ([0.5, 0.1, 0.4], 0, ["col"]),
    ],
)
def test_two_definitions_share_a_term_only_if_it_is_worth_the_cost(first, cost, terms):
    document = marked("[Term|Tor]: [Definition|peak], [Term|col]: [Definition|gap].")
    probabilities = np.zeros((5, 1, 6))  # With one span of padding.
    probabilities[:, 0, 0] = 1
    probabilities[1, 0, [0, 1, 3]] = first
    probabilities[3, 0, [0, 1, 3]] = [0.01, 0.01, 0.98]
    with np.errstate(divide="ignore"):
        linked = link_best(document, np.log(probabilities), cost)
    assert [linked.text_of(linked.spans[link.target]) for link in linked.relations] == terms
    assert linked.relations[-1].score == pytest.approx(0.98)
