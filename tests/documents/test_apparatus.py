import pytest

from defext_allennlp.documents.passages import split_passages

PROSE = "A tarn is a small lake in the hills."


def read(*paragraphs):
    return "\n\n".join(passage.text for passage in split_passages("\n\n".join(paragraphs)))


@pytest.mark.parametrize(
    "title, line",
    [
        ("References", "Fell, A. and Moss, B. A col is a pass. Hill Press, 1998."),
        ("7. Bibliography", "[3] Mountain Safety Council (MSC), Annual report."),
        ("Further reading", "Hill walking: a guide to the fells. London, 2004."),
        ("Index", "global positioning system (GPS), 12, 40–44"),
        ("Index", "cwm, see corrie"),
        ("Contents", "1 What a col is 17"),
        ("Hills", "A col is a pass ........ 17"),
    ],
)
def test_lists_of_sources_and_pages_are_left_out(title, line):
    assert read(title, line, PROSE) == f"{title}\n\n{PROSE}"


@pytest.mark.parametrize("title", ["References", "Index", "Contents"])
def test_prose_under_such_a_title_is_kept(title):
    paragraphs = title, "The Act means the Hills Act 1998.", "(a) Gear means a rope.", PROSE
    assert read(*paragraphs) == "\n\n".join(paragraphs)
