import pytest

from defext_allennlp import InputError
from defext_allennlp.corpora.sentence_csv import read_sentence_csv


@pytest.fixture
def read(tmp_path):
    def rows(text):
        (tmp_path / "a.csv").write_bytes(text.encode())
        return [(d.text, d.sentences[0].is_definition) for d in read_sentence_csv(tmp_path)]

    return rows


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffSentence,Is definition\r\n"A ""tor"", a\r\nhill",TRUE\r\nRain,FALSE\r\nMist,\r\n',
        'sep=;\ntext;label;\n"A ""tor"", a\nhill";1;\nRain;0;\n;;\nMist;;\n',
        'Hills\t\n\nlabel\ttext\nDefinition\t"A ""tor"", a\nhill"\nNot a definition\tRain\n\tMist',
        'text, label, note\r"A ""tor"", a\rhill", yes, x\rRain, 0.0\rMist\r',
    ],
)
def test_spreadsheets_are_read_as_they_are_saved(read, text):
    assert read(text) == [('A "tor", a\nhill', True), ("Rain", False), ("Mist", None)]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("Rain,0", "needs a header row"),
        ('text,label\n"a\nb",1\nRain,-1', "line 4: '-1' does not say"),
        ("label,text\n0,Rain, then sun", "line 2: the row has more cells"),
        ('label,text\n0,"Rain\n1,Sun', "line 2: the row's quotation marks"),
        ("text,label,label\nRain,0,1", "two columns are called 'label'"),
        ("text,label\n,1", "line 2: the row has no sentence"),
    ],
)
def test_a_bad_row_is_named(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
