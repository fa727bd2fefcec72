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
        ('{"text": "A tarn."}', "'pairs' is missing"),
        ('{"text": "A tarn.", "pairs": [{"term": [2, 60], "definition": [0, 1]}]}', "not a span"),
        ('{"text": "A tarn.", "pairs": [{"term": "tarn", "definition": [0, 1]}]}', "not a span"),
        ('{"text": "A tarn.", "pairs": [{"term": [2.5, 6], "definition": [0, 1]}]}', "not a span"),
        ("A tarn.", "not a record"),
        ("[]", "not a record"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_text(f"\n{line}")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        list(read_marked(tmp_path))
