import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.wcl import read_wcl
from tests.helpers import FIXTURES, links_of, spans_of


def read_record(folder, line):
    (folder / "wiki_good.txt").write_text(f"# A TARGET is a small boat.\n{line}\n")
    return read_wcl(folder / "wiki_good.txt")[0]


def test_records_are_labelled_by_file_with_the_term_put_back(caplog):
    documents = read_wcl(FIXTURES / "wcl")
    assert [(d.text, d.sentences[0].is_definition, d.group) for d in documents] == [
        ("An Awl is a tool for making holes .", True, "awl"),
        ("Salt pan ( sea salt ) is a crust left over by evaporation .", True, "salt pan"),
        ("A Skiff is a small boat .", True, "skiff"),
        ("He lost his Awl .", False, "awl"),
        (": see the non-Skiff file hull_plan", False, "skiff"),
    ]
    assert links_of(documents[1]) == {
        ("a crust left over by evaporation", "Direct-Defines", "Salt pan")
    }
    assert documents[3].spans == ()
    assert [message.split(": ")[1].split(",")[0] for message in caplog.messages] == [
        "1 doubled fields",
        "1 empty tokens",
        "1 records whose '!' mark disagrees with their file",
        "1 tokens that hold spaces or markup",
        "1 tokens with no tags",
    ]


def test_the_placeholder_can_stay():
    assert spans_of(read_wcl(FIXTURES / "wcl", restore_term=False)[1])[0] == ("Term", "TARGET")


@pytest.mark.parametrize(
    "slip",
    [
        ("<GENUS>\t", "<GENUS>"),
        ("<GENUS>", "<genus>"),
        ("<GENUS>", "<REST>"),
        ("<GENUS>", "<GENUS>\t<GENUS>"),
        ("<VERB>", "<VERB>\t<VERB>"),
        ("<RGET>\t", ""),
        ("<RGET>", "<TARGET>"),
        ("<VERB>\t", ""),
        ("<REST>\t", ""),
        ("</HYPER>", "</HYPER>\t</GENUS>"),
        ("</HYPER>", "<HYPER>"),
        ("</HYPER>", "</HYPER"),
        ("</HYPER>", "/HYPER>"),
        ("<GENUS>", "< GENUS >"),
        ("NP_DT_a", "NP_DT_\tNP_DT_a"),
        ("\t", " "),
    ],
)
def test_markup_slips_change_nothing(tmp_path, slip):
    line = (FIXTURES / "wcl/wikipedia/wiki_good.txt").read_text().splitlines()[-1]
    document = read_record(tmp_path, line.replace(*slip))
    assert document.text == "A Skiff is a small boat ."
    assert spans_of(document) == [("Term", "Skiff"), ("Definition", "a small boat")]


def test_a_positive_without_fields_keeps_its_sentence_label(tmp_path, caplog):
    document = read_record(tmp_path, "Skiff:NP_NP_TARGET\tVP_VBZ_is\tNP_NN_boat")
    assert document.sentences[0].is_definition and document.spans is None
    assert "labelled as sentences only" in caplog.text


def test_faults_are_named(tmp_path):
    with pytest.raises(InputError, match="line 2: expected the term and a colon"):
        read_record(tmp_path, "NP_NP_TARGET\t:_:")
    with pytest.raises(InputError, match="holds no wiki_bad.txt"):
        read_wcl(tmp_path)
