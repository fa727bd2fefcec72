import pytest

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.preprocessing import parsing
from defext_allennlp.plugin.preprocessing.parsing import Parser

DOCUMENTS = [Document.from_words([["A", "blast-furnace", "is", "hot", ".", "It", "glows", "."]])]


@pytest.fixture(scope="module")
def parser():
    return Parser("en_core_web_md")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "defext"


def test_the_given_tokens_get_one_tree(parser, cache):
    parse = parser.parse(DOCUMENTS, cached=False)[0].sentences[0].parse
    assert parse.parts_of_speech[:3] == ("DT", "NN", "VBZ")
    assert len(parse.heads) == len(parse.dependencies) == 8
    assert sum(token == head for token, head in enumerate(parse.heads)) == 1
    assert not cache.exists()


def test_a_second_run_parses_nothing_until_the_pipeline_changes(parser, monkeypatch):
    first = parser.parse(DOCUMENTS, cached=True)
    monkeypatch.setattr(parsing, "load_pipeline", lambda *_, **__: 1 / 0)
    assert Parser("en_core_web_md").parse(DOCUMENTS, cached=True) == first
    monkeypatch.setattr(parsing, "pipeline_version", lambda _: "another")
    with pytest.raises(ZeroDivisionError):
        Parser("en_core_web_md").parse(DOCUMENTS, cached=True)


def test_a_damaged_cache_only_warns(parser, cache, caplog):
    cache.mkdir()
    (cache / "parses.sqlite").write_text("not a database, but long enough to look like one" * 9)
    assert parser.parse(DOCUMENTS, cached=True) == parser.parse(DOCUMENTS, cached=False)
    assert "Cannot use the parse cache" in caplog.text


def test_a_missing_pipeline_says_how_to_get_it():
    with pytest.raises(InputError, match="spacy download xx_absent"):
        Parser("xx_absent").parse(DOCUMENTS, cached=True)
