import pytest

from tests.documents.readers.test_html import read

RESPEC = '<script src="respec-w3c.js"></script><body>'
BIKESHED = "<pre class=metadata>\nTitle: Tarns\n</pre>\n\n"


@pytest.mark.parametrize("head", [RESPEC, BIKESHED])
@pytest.mark.parametrize(
    "written, printed",
    [
        ("a [=tarn=]'s [= lake | waters =]", "a tarn's waters"),
        ("its [=hill/summit\ncairn=]", "its summit cairn"),
        ("call {{Tarn/drain()}} on [^map^] or {{Col!!interface}}", "call drain() on map or Col"),
        ("let |low water:Level| be", "let low water be"),
        ("a lake [[HILLS]], [[?DALES]].", "a lake."),
        ("a lake ([[HILLS]], [[!DALES]]): cold", "a lake: cold"),
        ("as given in [[HILLS]] and [[DALES|the guide]]", "as given in [HILLS] and the guide"),
        ("like [[[#depth]]] or [[#size|its size]]", "like [depth] or its size"),
        (r"its [[\Depth]] slot", "its [[Depth]] slot"),
        ("write <code>[=x=]</code> <a title='{{y}}'>so</a>", "write [=x=] so"),
    ],
)
def test_shorthands_read_as_they_are_printed(head, written, printed):
    assert read(f"{head}<p>{written}</p>").text == printed


def test_markdown_is_read_where_the_source_asks_for_it():
    body = "<section>\n\n  ## Tarns {#tarns}\n\n    A _small_ [lake](#l):\n\n* cold\n\n</section>"
    config = "<script>var respecConfig = {format: 'markdown'}</script>"
    assert read(config + RESPEC + body).text == "Tarns\n\nA small lake:\n\n• cold"
    assert "_small_" in read(RESPEC + body).text


def test_a_comment_with_a_blank_line_hides_nothing_else():
    assert read(f"{BIKESHED}<div>\n<!-- old\n\nwords -->\nA tarn.</div>").text == "A tarn."


def test_any_other_page_keeps_its_brackets():
    text = "a [=tarn=] [[HILLS]] {{name}} |x|"
    assert read(f'<script src="respect.js"></script><p>{text}').text == text
