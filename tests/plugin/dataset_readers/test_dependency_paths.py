import pytest

from defext_allennlp.core.document import TokenSpan
from defext_allennlp.plugin.dataset_readers.dependency_paths import dependency_path

# A0 blast1 furnace2 is3 used4 for5 making6 iron7 .8
HEADS = [2, 2, 4, 4, 4, 4, 5, 6, 4]


@pytest.mark.parametrize(
    "term, definition, path",
    [
        ((1, 3), (6, 8), {2, 4, 5, 6}),
        ((0, 2), (7, 8), {2, 4, 5, 6, 7}),  # The term's common ancestor is outside it.
        ((1, 3), (3, 8), {2, 4}),  # The definition holds the root.
        ((7, 8), (5, 7), {5, 6, 7}),  # The path does not pass the root.
    ],
)
def test_path_joins_the_lowest_common_ancestors(term, definition, path):
    assert dependency_path(HEADS, TokenSpan("T", *term), TokenSpan("D", *definition)) == path
