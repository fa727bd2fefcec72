import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.deft import format_windows, read_deft, read_windows
from tests.helpers import FIXTURES, links_of, spans_of

GEOLOGY = FIXTURES / "deft/t1_geology_0_0.deft"


def test_windows_sentences_spans_and_relations():
    first, chain, _ = read_deft(GEOLOGY)
    assert [sentence.is_definition for sentence in first.sentences] == [False, False, True]
    assert spans_of(first) == [("Term", "meander"), ("Definition", "a wide bend in a river")]
    assert [s.is_definition for s in chain.sentences] == [False, True, False, False, False]
    assert links_of(chain) == {
        ("This", "Refers-To", "Water freezes in a crack and splits the rock"),
        ("This", "Indirect-Defines", "frost wedging"),
    }


def test_repairs_are_counted(caplog):
    last = read_deft(FIXTURES / "deft")[-1]
    assert spans_of(last) == [("Term", "rest"), ("Definition", "a measured silence")]
    assert last.relations == ()
    assert [message.split(": ")[1] for message in caplog.messages] == [
        "1 I- tags with no start, read as B-",
        "1 relations whose root is missing, left out",
    ]


@pytest.mark.parametrize("columns, has_spans", [(4, False), (5, True), (6, True)])
def test_missing_columns_mean_not_labelled(tmp_path, columns, has_spans):
    rows = ["\t".join(row.split("\t")[:columns]) for row in GEOLOGY.read_text().split("\n")]
    (tmp_path / "a.deft").write_text("\n".join(rows))
    document = read_deft(tmp_path)[0]
    assert (document.spans is not None) == has_spans
    assert document.sentences[2].is_definition == (True if has_spans else None)
    assert document.relations is None


def test_subtask_1_files_label_sentences_only():
    first, second = read_deft(FIXTURES / "defteval_sentences")
    assert [sentence.is_definition for sentence in first.sentences] == [None, False, True]
    assert second.text.startswith('40 . Scree , or " talus " , is')
    assert first.spans is None


def test_rows_are_written_as_they_were_read():
    assert format_windows(read_windows(GEOLOGY)).rstrip() == GEOLOGY.read_text().rstrip()


@pytest.mark.parametrize(
    "row, cause",
    [
        ("word src 1 2 O", "expected 4, 5, 6 or 8 tab-separated columns, found 1"),
        ("word\tsrc\t1\t2", "4 columns, but the file's first row has 5"),
        ("word\tsrc\t1\t2\tTerm", "'Term' is not a tag"),
        ("word\tsrc\tone\t2\tO", "columns 3 and 4 must be offsets"),
        ("\tsrc\t1\t2\tO", "the token is empty"),
    ],
)
def test_a_bad_row_gives_file_line_and_cause(tmp_path, row, cause):
    (tmp_path / "a.deft").write_text(f"A\tsrc\t0\t1\tO\n\n{row}\n")
    with pytest.raises(InputError, match=f"a.deft, line 3: {cause}"):
        read_deft(tmp_path)


def test_any_space_may_follow_a_paragraph_number(tmp_path):
    [file] = (FIXTURES / "defteval_sentences").iterdir()
    (tmp_path / file.name).write_text(file.read_text().replace(" ", "\xa0"))
    assert read_deft(tmp_path) == read_deft(file)
