import pytest

from defext_allennlp.documents.lists import follows, is_first, marker_at


def test_an_item_that_was_put_in_later_belongs_to_its_list():
    assert marker_at("(b.1) a winch;") == "(b.1)"
    assert follows("(b.1)", "(b)") and follows("(b.2)", "(b.1)") and follows("(c)", "(b.2)")
    assert not follows("(b.1)", "(a)")


@pytest.mark.parametrize("first, second", [("(a)", "(b)"), ("i.", "ii."), ("2.1", "2.2")])
def test_only_the_first_marker_opens_a_list(first, second):
    assert is_first(first) and not is_first(second)
