import pytest

from defext_allennlp import InputError
from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.passages import split_passages
from tests.real_files import write_epub


def passages(tmp_path, chapters, others=None):
    [source] = read_sources(write_epub(tmp_path / "a.epub", chapters, others or {}))
    return [passage.text for passage in split_passages(source)]


def test_chapters_come_in_the_order_of_the_spine(tmp_path):
    chapters = ["<h1>Hills</h1><p>One.</p>", "<script src='a.js'/><p><![CDATA[2 <b> 1.]]></p>"]
    assert passages(tmp_path, chapters) == ["Hills\n\nOne.", "2 <b> 1."]


def test_a_sentence_goes_on_across_a_page_break_and_a_note(tmp_path):
    chapter = (
        '<p>A tarn is a <span epub:type="pagebreak">12</span>small<a epub:type="noteref">1</a></p>'
        '<aside epub:type="footnote"><p>Or cwm.</p></aside>'
        '<p><span role="doc-pagebreak" title="13"/>lake in the hills.</p>'
    )
    assert passages(tmp_path, [chapter]) == [
        "A tarn is a small lake in the hills.",
        "Or cwm.",
    ]


def test_a_style_sheet_raises_a_power(tmp_path):
    chapter = '<link rel="stylesheet" href="a.css"/><p>10<span class="up">4</span></p>'
    assert passages(tmp_path, [chapter], {"book/a.css": ".up { vertical-align: super }"}) == ["10⁴"]


def test_a_locked_book_is_refused(tmp_path):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/part%200.xhtml"/></e>'}
    with pytest.raises(InputError, match="DRM"):
        passages(tmp_path, ["x"], lock)
