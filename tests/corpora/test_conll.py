import pytest

from defext_allennlp import InputError
from defext_allennlp.corpora.conll import read_conll
from tests.helpers import spans_of


@pytest.fixture
def read(tmp_path):
    def documents(text):
        (tmp_path / "a.conll").write_text(text)
        return read_conll(tmp_path)

    return documents


@pytest.mark.parametrize(
    "tags",
    [
        "B-Term B-Term O B-Definition I-Definition I-Definition",  # BIO
        "I-Term B-Term O I-Definition I-Definition I-Definition",  # IOB1
        "S-Term S-Term O B-Definition I-Definition E-Definition",  # BIOES
        "U-Term U-Term O B-Definition I-Definition L-Definition",  # BILOU
        "E-Term I-Term O I-Definition I-Definition I-Definition",  # IOE1
    ],
)
@pytest.mark.parametrize(
    "row", ["{word} {tag}", "{word}\tNN\t{tag}", "{word} -X- _ {tag}", "{number}\t{word}\t{tag}"]
)
def test_every_scheme_and_layout_gives_the_same_spans(read, tags, row):
    cells = enumerate(zip("Tor crag : a rocky hill".split(), tags.split(), strict=True), 1)
    [document] = read("\n".join(row.format(number=n, word=w, tag=t) for n, (w, t) in cells))
    assert spans_of(document) == [("Term", "Tor"), ("Term", "crag"), ("Definition", "a rocky hill")]


def test_comments_and_white_space_are_no_tokens_but_a_hash_is(read):
    [document] = read("# a note\n# text = # vitamin O\n#\tO\n \tO\nNew York\tO\n")
    assert document.sentences[0].words == ("#", "New York")


def test_marks_group_sentences_unless_there_is_only_one(read):
    block = "-DOCSTART- -X- O\nA O\n\nB O\n\n"
    assert [len(document.sentences) for document in read(block * 2)] == [2, 2]
    assert [len(document.sentences) for document in read(block)] == [1, 1]


@pytest.mark.parametrize("row", ["tor", "tor Term", "tor B-Term NN", "O"])
def test_a_row_without_a_tag_is_named(read, row):
    with pytest.raises(InputError, match="a.conll, line 2: expected a token"):
        read(f"A O\n{row}\n")
