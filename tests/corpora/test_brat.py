import pytest

from defext_allennlp import InputError
from defext_allennlp.core.relations import name_relations
from defext_allennlp.corpora.brat import read_brat
from defext_allennlp.inference.linking import with_relations
from tests.helpers import links_of, spans_of


@pytest.fixture
def read(tmp_path):
    def document(text, *annotations):
        (tmp_path / "a.txt").write_bytes(text.encode())
        (tmp_path / "a.ann").write_text("\n".join(annotations))
        return name_relations(*read_brat(tmp_path))

    return document


@pytest.mark.parametrize("drawn", ["", "R1\tDefines Arg1:T1 Arg2:T2"])
def test_a_span_with_a_gap_goes_on_in_a_fragment(read, drawn):
    document = read(
        "A hill, the tor, of rock.",
        "T1\tTerm 12 15\ttor",
        "T2\tDefinition 0 6;17 24\tA hill of rock",
        "A1\tUnsure T1",
        "#1\tAnnotatorNotes T1\tcheck",
        drawn,
    )
    assert links_of(with_relations(document)) == {
        ("A hill", "Direct-Defines", "tor"),
        ("of rock", "fragment", "A hill"),
    }


@pytest.mark.parametrize(
    "text, offsets",
    [
        ("A\nrocky\nhill", "2 7;8 12"),
        ("A\r\nrocky\r\nhill", "3 8;10 14"),
        ("A\r\nrocky\r\nhill", "2 7;8 12"),
        ("\ufeffA\nrocky\nhill", "3 8;9 13"),
        ("\ufeffA\nrocky\nhill", "2 7;8 12"),
    ],
)
def test_a_span_over_a_line_end_is_whole_however_the_text_was_saved(read, text, offsets):
    document = read(text, f"T1\tDefinition {offsets}\trocky hill")
    assert [words.split() for _, words in spans_of(document)] == [["rocky", "hill"]]
    assert document.sentences[0].words == ("A", "rocky", "hill")


@pytest.mark.parametrize(
    "line, cause",
    [("T1\tTerm 0 3\ttor", "a.ann: .* said to be 'tor'"), ("T1\tTerm 2\ttor", "a.ann, line 1")],
)
def test_a_bad_annotation_is_named(read, line, cause):
    with pytest.raises(InputError, match=cause):
        read("A tor.", line)
