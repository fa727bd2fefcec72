import pytest

from defext_allennlp import InputError
from defext_allennlp.corpora.marked import read_marked
from tests.helpers import FIXTURES


def test_pairs_and_marks_are_read():
    (document, [pair], [key_term], _), *_ = read_marked(FIXTURES / "marked.jsonl")
    spans = pair.term, *pair.aliases, pair.definition, key_term, *document.emphasis
    assert list(map(document.text_of, spans)) == [
        "tarn",
        "corrie loch",
        "a small mountain lake",
        "tarn",
        "tarn",
    ]


@pytest.mark.parametrize(
    "line, cause",
    [
        ('{"text": "A tarn."}', "'pairs': Field required"),
        ('{"text": "A tarn.", "pairs": [{"term": [2, 60], "definition": [0, 1]}]}', "not a span"),
        ('{"text": "A tarn.", "pairs": [{"term": "tarn", "definition": [0, 1]}]}', "0.term"),
        ('{"text": "A tarn.", "pairs": [{"term": [2.5, 6], "definition": [0, 1]}]}', "integer"),
        ('{"text": "A", "pairs": [{"term": [0, 1], "definition": [0, 1], "score": 90}]}', "score"),
        ("A tarn.", "expected one JSON object"),
        ("[7]", "expected a JSON object"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_text(f"\n{line}")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        list(read_marked(tmp_path))


def test_offsets_may_be_written_with_a_point_but_a_file_may_not_be_empty(tmp_path):
    (file := tmp_path / "a.jsonl").write_text('{"text": "Tarn", "pairs": [], "bold": [[0.0, 4.0]]}')
    [(document, *_)] = read_marked(file)
    assert document.text_of(*document.emphasis) == "Tarn"
    file.write_text("\n")
    with pytest.raises(InputError, match="holds no sentences"):
        list(read_marked(file))
