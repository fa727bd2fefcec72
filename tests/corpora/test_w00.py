import shutil

import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.w00 import read_w00
from tests.helpers import FIXTURES, spans_of


@pytest.mark.parametrize("path", ["w00", "w00/annotated.word", "w00/annotated.meta"])
def test_runs_of_tags_are_spans_and_meta_gives_the_label(path, caplog):
    documents = read_w00(FIXTURES / path)
    assert [document.sentences[0].is_definition for document in documents] == [True, False, False]
    assert spans_of(documents[0]) == [
        ("Term", "treebank"),
        ("Definition", "a corpus of parsed sentences"),
    ]
    assert len(documents[2].spans) == 3
    assert "1 negative sentences with tags" in caplog.text


@pytest.mark.parametrize(
    "suffix, old, new, message",
    [
        ("tag", "TERM O TERM", "TERM TERM", "annotated.tag, line 3: 6 tags for 7 words"),
        ("tag", "O TERM O DEF", "O WORD O DEF", "annotated.tag, line 1: 'WORD' is not a tag"),
        (
            "meta",
            "0 $ Intro",
            "no $ Intro",
            "annotated.meta, line 2: the first field must be 0 or 1",
        ),
        ("meta", "\n0 $ Intro", " Intro", "annotated.meta has 2 lines, but annotated.word has 3"),
    ],
)
def test_faults_are_named(tmp_path, suffix, old, new, message):
    file = shutil.copytree(FIXTURES / "w00", tmp_path / "w00") / f"annotated.{suffix}"
    file.write_text(file.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        read_w00(tmp_path)
