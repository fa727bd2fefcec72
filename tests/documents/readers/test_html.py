import pytest

from defext_allennlp import InputError
from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.readers.html import read_html
from defext_allennlp.documents.readers.html_blocks import DEEPEST

PROSE = "A tarn is a small lake in the hills."


def read(page, encoding=None):
    [source] = read_html("a.html", page if isinstance(page, bytes) else page.encode(), encoding)
    return source


def emphasis(page):
    return [
        (span.label, passage.text[span.start : span.end])
        for passage in split_passages(read(page))
        for span in passage.emphasis()
    ]


@pytest.mark.parametrize(
    "page, text",
    [
        ("10<sup>−3</sup> m<sup>2</sup> of H<sub>2</sub>O", "10⁻³ m² of H₂O"),
        ("x<sup>k+1</sup> on the 2<sup>nd</sup>", "x^(k+1) on the 2nd"),
        ("mol<sup>-1</sup>, metres<sup>2</sup>, <sup>14</sup>C", "mol⁻¹, metres², ¹⁴C"),
        ("£40<sup>2</sup> a lake<sup>1</sup> day.<sup>3,4</sup>", "£40 a lake day."),
        ("10<sup><a href=#n>1</a></sup> m<a href=#n>(<sup>2</sup>)</a>", "10 m"),
        ("a semi-\n  conductor in\n  use", "a semi-\nconductor in use"),
        ("the Act <a href=#note1>(1)</a>; it is <img alt=x²>.", "the Act; it is x²."),
        ("clause <a href=#c4>4</a>", "clause 4"),
        ("<style>p,.c1{vertical-align:super}</style>10<span class=c1>9</span>", "10⁹"),
        ("<style>.x{text-decoration:line-through}</style><span class=x>5</span> 6", "6"),
        ("<s>5</s><del>6</del> <ins>7</ins><span hidden>8</span><!-- 9 -->", "7"),
        ("<p>Yes<p style='display: none !important'>No<p hidden>No", "Yes"),
        ("<math><mfrac><mn>1</mn><msup><mi>n</mi><mn>2</mn></msup></mfrac></math>", "1/(n²)"),
        (
            "<math><semantics><mi>x</mi><annotation encoding=application/x-tex>\\bar x",
            "$\\bar x$",
        ),
        ("<q>Fee</q> means &lt;Sum&gt;", "“Fee” means <Sum>"),
        ("<ol type=I start=3><li>x<li value=9><p>y<li>z", "(III) x\n\n(IX) y\n\n(X) z"),
        ("<ol style='list-style: lower-alpha' start=26><li>x<li>y", "(z) x\n\n(aa) y"),
        ("<ol reversed><li>x<li>y", "2. x\n\n1. y"),
        ("<ul style='list-style-type:none'><li>(a) x", "(a) x"),
        ("<div><div><span>(1) </span></div><div><p>x</p></div></div>", "(1) x"),
        ("<p>Tarn: a lake<br>Col: a low<br>pass", "Tarn: a lake\n\nCol: a low\npass"),
        ("<p>A lake<span class=sidenote>See over.</span> is wet.", "A lake is wet.\n\nSee over."),
    ],
)
def test_the_text_says_what_the_page_shows(page, text):
    assert read(page).text == text


@pytest.mark.parametrize(
    "page",
    [
        "<title>Hills</title><main>{}",
        "<header>{}</header>",
        "<article><footer>{}</footer></article>",
        "<details><summary></summary>{}</details>",
        "<section hidden><p>{}</section>",
        "<button>More</button><p hidden>{}",
        "<div class=menu>{}</div>",
        "<pre>\n    {}\n</pre>",
        "<table><tr><td><td>{}</table>",
    ],
)
def test_prose_is_kept_whatever_wraps_it(page):
    assert read(page.format(PROSE)).text == PROSE


@pytest.mark.parametrize(
    "other",
    [
        "<nav>Home is here.</nav>",
        "<div class=menu><a href=a>Lakes</a> | <a href=b>Hills</a></div>",
        "<footer>A site is a place.</footer>",
        "<script>A script is code.</script>",
        "<pre>for tarn in tarns:\n    # A loop is a thing that repeats.\n    fill(tarn)</pre>",
        "<pre><code class=language-inform>A hill is a kind of room.</code></pre>",
    ],
)
def test_code_and_navigation_are_left_out(other):
    assert read(f"{other}<p>{PROSE}").text == PROSE


def test_blocks_keep_their_kinds_and_depths():
    page = (
        "<h2><div>Hills</div></h2><dl><div><dt><p>tarn<dd><p>A lake:<ul><li>small</ul></div></dl>"
        "<table><tr><th>Term<th>Meaning<tr><td>col<td>A pass"
        "<tr><td><p>(1)</p><td><p>One:<table><tr><td>(a)<td>two</table></table>"
    )
    assert [(block.kind, block.depth, block.text) for block in read(page).blocks] == [
        ("heading", 0, "Hills"),
        ("term", 0, "tarn"),
        ("paragraph", 1, "A lake:"),
        ("item", 1, "• small"),
        ("header row", 0, "Term\tMeaning"),
        ("row", 0, "col\tA pass"),
        ("item", 0, "(1) One:"),
        ("item", 1, "(a) two"),
    ]


def test_emphasis_is_what_stands_out_from_its_paragraph():
    page = (
        "<h1><b>On</b> hills</h1>"
        "<p>The ﬁrst <b>high <i>tarn</i></b> <b>lake</b> is a <dfn>col</dfn>."
        "<p><b>All of this</b>.<p><b style='font-weight:normal'>Plain</b> words."
    )
    assert emphasis(page) == [
        ("Bold", "high tarn"),
        ("Italic", "tarn"),
        ("Bold", "lake"),
        ("Bold", "col"),
    ]


@pytest.mark.parametrize(
    "declaration, encoding",
    [
        ("<meta charset=latin1>", "cp1252"),
        ("<?xml version='1.0' encoding='windows-1252'?>", "cp1252"),
        ("<meta charset=utf-16>", "utf-8"),
        ("<meta charset=latin1>", "utf-8-sig"),
        ("", "utf-16"),
    ],
)
def test_a_page_is_decoded_as_a_browser_would(declaration, encoding):
    assert read(f"{declaration}<p>“é” – €".encode(encoding)).text == "“é” – €"


def test_an_undeclared_encoding_must_be_named():
    with pytest.raises(InputError, match="--encoding"):
        read(b"<p>\xe9")
    assert read(b"<p>\xe9", "windows-1252").text == "é"


def test_deep_nesting_is_read_or_refused():
    assert read("<font>" * 5000 + "<div>" * DEEPEST + PROSE).text == PROSE
    with pytest.raises(InputError, match="nested more than"):
        read("<ul><li>" * 100_000)


@pytest.mark.parametrize(
    "page, text",
    [
        ("the slope <img src=7.gif> of a hill", "the slope [image] of a hill"),
        ("the slope <img src=eq7.gif alt=''> of a hill", "the slope [equation] of a hill"),
        ("<p>Slope means:<p><img class=math src=7.png>", "Slope means:\n\n[equation]"),
        ("<p>Slope means:<p><img src=7.png>", "Slope means:\n\n[image]"),
        ("the map <img src=arrow.png alt=''> of a hill", "the map of a hill"),
        ("<p>Hills are high.<p><img src=7.png>", "Hills are high."),
    ],
)
def test_an_image_that_stands_for_words_leaves_a_sign(page, text):
    assert read(page).text == text
