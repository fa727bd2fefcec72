import pytest

from defext_allennlp.documents.outline import blocks_of
from defext_allennlp.documents.readers.markdown import read_markdown
from defext_allennlp.documents.source import Source

OUTLINES = [
    [
        ("1. Terms", "1"),
        ("1.4 Gear means:", "1.4"),
        ("(a) a rope;", "1.4(a)"),
        ("(b) an axe, with:", "1.4(b)"),
        ("(i) a leash;", "1.4(b)(i)"),
        ("(c) a map.", "1.4(c)"),
        ("It is hired.", "1.4"),
        ("2. The hirer pays.", "2"),
    ],
    [
        ("Article 4", "4"),
        ("Definitions", "4"),
        ("5. In this Article:", "4(5)"),
        ("(h) a rope;", "4(5)(h)"),
        ("(i) an axe.", "4(5)(i)"),
    ],
    [("Section 2", "2"), ("(1) In this Act:", "2(1)"), ("gear means a rope.", "2(1)")],
    [("Do this:", None), ("1. Tie the rope to the post.", "1"), ("It is done.", None)],
    [("2.5 million people climb.", None), ("J. Smith did.", None), ("Section 3 says so.", None)],
]


@pytest.mark.parametrize("outline", OUTLINES)
def test_each_paragraph_has_its_clause(outline):
    source = Source(None, "\n\n".join(text for text, _ in outline))
    assert [(block.text, block.clause) for block in blocks_of(source)] == outline


def test_a_heading_ends_the_section_of_its_own_level():
    [source] = read_markdown("", b"# 3 Gear\n\nOne.\n\n## Ropes\n\nTwo.\n\n# Annex\n\nThree.", None)
    assert [block.clause for block in blocks_of(source)] == ["3", "3", "3", "3", None, None]
