import pytest

from defext_allennlp.glossary.decisions.decision import Decision
from defext_allennlp.glossary.decisions.review import glossary_of, review
from tests.helpers import entry

ACCEPT, REJECT = Decision("accepted"), Decision("rejected")


def states(entries, decisions):
    return {item.entry.term: item.state for item in review(entries, decisions)}


@pytest.mark.parametrize(
    "terms, name, rejected",
    [
        (["Service", "Services"], "Service", ["Service"]),
        (["Service", "Services"], "services", ["Services"]),
        (["Work", "work"], "the work", ["work"]),
        (["Kilns"], "kiln", ["Kilns"]),
        (["MW", "mW"], "mW", ["mW"]),
    ],
)
def test_a_decision_falls_on_the_nearest_spelling(terms, name, rejected):
    found = states(list(map(entry, terms)), {name: REJECT})
    assert found == {term: "rejected" if term in rejected else "undecided" for term in terms}


def test_a_rejection_does_not_pass_to_another_term_when_its_own_goes():
    decisions = {"Services": Decision("rejected", wording="see below")}
    assert states([entry("Service")], decisions) == {"Service": "undecided", "Services": "gone"}


def test_wording_picks_a_definition_and_its_place():
    other = entry("col", "a pass", page=9, score=0.3)
    found = entry("col", "a column", aliases=("saddle",), others=(other,))
    [col] = glossary_of(review([found], {"col": Decision("accepted", wording="A pass.")}))
    assert (col.definition, col.page, col.score, col.aliases) == ("a pass", 9, 1, ("saddle",))
    assert [sense.definition for sense in col.others] == ["a column"]


def test_a_changed_wording_is_told_and_not_vouched_for():
    [item] = review([entry("tarn", "a pond")], {"tarn": Decision("accepted", wording="a lake")})
    assert (item.state, item.entry.definition, item.entry.score) == ("changed", "a pond", 0.9)
    assert "It was “a lake”, and is now “a pond”" in item.notice


def test_the_editors_words_outlast_the_term():
    decisions = {"tarn": Decision(definition="mine", wording="a lake"), "tor": ACCEPT}
    items = review([], decisions | {"Fee": Decision(ignore=("unused",))})
    assert [(item.state, bool(item.notice)) for item in items] == [("gone", True)] * 2
    assert [(e.term, e.found_by) for e in glossary_of(items)] == [("tarn", "editor")]


def test_a_rename_sorts_anew_joins_its_namesake_and_follows_the_text():
    decisions = {"a tarn lake": Decision(rename="tarn", aliases=("lochan",))}
    entries = [entry("a tarn lake", "a pool"), entry("col"), entry("tarn", "a lake")]
    _, tarn = glossary_of(review(entries, decisions))
    assert ([s.definition for s in tarn.senses], tarn.aliases) == (
        ["a lake", "a pool"],
        ("lochan",),
    )
    assert states(entries[2:], decisions) == {"tarn": "edited"}


def test_a_decision_on_an_alias():
    diode = [entry("light-emitting diode", aliases=("LED",))]
    assert states(diode, {"LED": ACCEPT}) == {"light-emitting diode": "accepted"}
    items = review(diode, {"LED": REJECT})
    assert [e.aliases for e in glossary_of(items)] == [()] and not any(i.notice for i in items)
