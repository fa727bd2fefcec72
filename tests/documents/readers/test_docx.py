import random
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from defext_allennlp import InputError
from defext_allennlp.documents.blocks import (
    BOLD,
    HEADER_ROW,
    HEADING,
    ITALIC,
    ITEM,
    PARAGRAPH,
    ROW,
    TERM,
)
from defext_allennlp.documents.readers.docx import package, read_docx

EXPORTED = Path(__file__).parents[3] / "fixtures/exported"
NAMESPACES = (
    f'xmlns:w="{package.W[1:-1]}" xmlns:m="{package.M[1:-1]}" '
    'xmlns:o="urn:schemas-microsoft-com:office:office" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def settings(**values):
    return "".join(f'<w:{name} w:val="{value}"/>' for name, value in values.items())


def run(text, **style):
    return f'<w:r><w:rPr>{settings(**style)}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts, extra="", **style):
    runs = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{settings(**style)}{extra}</w:pPr>{runs}</w:p>"


def item(text, level=0, use=1, extra="", **style):
    numbering = f"<w:numPr>{settings(ilvl=level, numId=use)}</w:numPr>"
    return paragraph(text, extra=numbering + extra, **style)


def sign(kind, inside=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'


def begin(instruction):
    return f"{sign('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>"


def field(instruction, result=""):
    return begin(instruction) + (result and sign("separate") + result) + sign("end")


def style(key, inside, **own):
    return f'<w:style w:styleId="{key}">{settings(**own)}{inside}</w:style>'


def levels(*rules, uses=""):
    """Each rule is a format, a label, and perhaps further settings."""
    inside = "".join(
        f'<w:lvl w:ilvl="{n}">{settings(start=1, numFmt=kind, lvlText=label)}'
        f"{''.join(more)}</w:lvl>"
        for n, (kind, label, *more) in enumerate(rules)
    )
    use = f'<w:num w:numId="1">{settings(abstractNumId=0)}</w:num>'
    return f'<w:abstractNum w:abstractNumId="0">{inside}</w:abstractNum>{use}{uses}'


def zipped(members, packing=zipfile.ZIP_STORED):
    with zipfile.ZipFile(data := BytesIO(), "w", packing) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def docx(*body, **parts):
    parts["document"] = f"<w:body>{''.join(body)}</w:body>"
    return zipped({f"word/{n}.xml": f"<w:{n} {NAMESPACES}>{x}</w:{n}>" for n, x in parts.items()})


def read(data):
    [source] = read_docx("a.docx", data, None)
    return source


def texts(*body, **parts):
    return [block.text for block in read(docx(*body, **parts)).blocks]


def outline(source):
    return [(block.kind, block.depth, block.text) for block in source.blocks]


def marked(source, label):
    return [b.text[mark.start : mark.end] for b in source.blocks for mark in b.marked(label)]


@pytest.mark.parametrize(
    "inside, shown",
    [
        (run("10") + run("−", vertAlign="superscript") + run("6", vertAlign="superscript"), "10⁻⁶"),
        (run("CO") + run("2", vertAlign="subscript"), "CO₂"),
        (run("10") + run("3", position=6), "10³"),
        (run("metres") + run("2", vertAlign="superscript"), "metres²"),
        (run("rye,") + run("12", vertAlign="superscript"), "rye,"),
        (run("x") + field("NOTEREF n", run("2", vertAlign="superscript")), "x"),
        (
            f'<w:hyperlink w:anchor="a">{run("m")}'
            f"{run('2', vertAlign='superscript')}</w:hyperlink>",
            "m²",
        ),
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/><w:t>5</w:t></w:r>', "−5"),
        ('<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t></w:r>' + run("g"), "μg"),
        (
            "<w:r><w:t>re</w:t><w:noBreakHyphen/><w:t>mill</w:t><w:softHyphen/><w:t>ed</w:t></w:r>",
            "re-milled",
        ),
        (run("3", strike=1) + run("4", dstrike=1) + run("5", vanish=1) + run("6", strike=0), "6"),
        (f"<w:del>{run('old')}</w:del><w:ins>{run('new')}</w:ins>", "new"),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "new"),
        (f"<w:sdt><w:sdtContent>{run('&lt;Name&gt;')}</w:sdtContent></w:sdt>", "<Name>"),
        (f'<w:fldSimple w:instr="REF a">{run("2.1")}</w:fldSimple>', "2.1"),
        (
            begin("IF") + field("REF a", run("1")) + sign("separate") + run("one") + sign("end"),
            "one",
        ),
        (field('SYMBOL 177 \\f "Symbol"'), "±"),
        (field("MACROBUTTON NoMacro [Date]"), "[Date]"),
        (field('XE "flour"') + run("flour"), "flour"),
        (begin("TOC") + run("unclosed"), "unclosed"),
        ('<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>', "[equation]"),
    ],
)
def test_runs_read_as_word_shows_them(inside, shown):
    assert texts(paragraph("It is ", inside, " here.")) == [f"It is {shown} here."]


def maths(name, **parts):
    def inside(part):
        return part if part.startswith("<") else f"<m:r><m:t>{part}</m:t></m:r>"

    return (
        f"<m:{name}>{''.join(f'<m:{n}>{inside(p)}</m:{n}>' for n, p in parts.items())}</m:{name}>"
    )


@pytest.mark.parametrize(
    "equation, shown",
    [
        (maths("f", num="a+b", den="2c"), "(a+b)/(2c)"),
        (maths("f", num="1", den="2") + "<m:r><m:t>m</m:t></m:r>", "(1/2)m"),
        ("<m:r><m:t>1</m:t></m:r>" + maths("f", num="1", den="2"), "1 1/2"),
        (maths("sSup", e=maths("d", e="x−1"), sup="2"), "(x−1)²"),
        (maths("sSubSup", e="x", sub="1", sup="k+1"), "x₁^(k+1)"),
        (maths("rad", deg="", e="n−1"), "√(n−1)"),
        (maths("rad", deg="5", e="n"), "⁵√n"),
        (maths("nary", naryPr='<m:chr m:val="∑"/>', sub="0", sup="n", e="x"), "∑₀ⁿ x"),
        (maths("d", dPr='<m:begChr m:val="|"/><m:endChr m:val="|"/>', e="x"), "|x|"),
        (maths("func", fName="log", e="x"), "log x"),
        ("<w:del><m:r><m:t>1</m:t></m:r></w:del><m:r><m:t>2</m:t></m:r>", "2"),
    ],
)
def test_equations(equation, shown):
    assert texts(paragraph("It is ", f"<m:oMath>{equation}</m:oMath>", ".")) == [f"It is {shown}."]


def test_a_sentence_goes_on_through_a_displayed_equation():
    equation = "<m:oMathPara><m:oMath><m:r><m:t>y=2x</m:t></m:r></m:oMath></m:oMathPara>"
    body = paragraph("The yield is"), paragraph(equation), paragraph("where x is the grist.")
    assert texts(*body) == ["The yield is y=2x where x is the grist."]


def test_styles_are_inherited_and_toggled():
    styles = (
        style("Gone", "<w:rPr><w:vanish/></w:rPr>")
        + style("Advice", "", basedOn="Gone")
        + style("Loop", "<w:rPr><w:b/></w:rPr>", basedOn="Loop")
        + style("Slant", "<w:rPr><w:i/></w:rPr>")
    )
    body = (
        paragraph("Ask first.", pStyle="Advice"),
        paragraph("A ", run("quern", rStyle="Loop"), run(" grinds.", rStyle="Loop", b=0)),
        paragraph("Slanted ", run("upright.", rStyle="Slant"), pStyle="Slant"),
    )
    source = read(docx(*body, styles=styles))
    assert source.text == "A quern grinds.\n\nSlanted upright."
    assert (marked(source, BOLD), marked(source, ITALIC)) == (["quern"], ["Slanted"])


def test_numbers_count_restart_and_skip_what_is_deleted():
    restart = f'<w:lvlOverride w:ilvl="1">{settings(startOverride=27)}</w:lvlOverride>'
    numbering = levels(
        ("upperRoman", "Part %1"),
        ("lowerLetter", "(%2)"),
        ("decimal", "%1.%3", "<w:isLgl/>"),
        ("bullet", "\uf0b7"),
        uses=f'<w:num w:numId="2">{settings(abstractNumId=0)}{restart}</w:num>',
    )
    deleted = item(f"<w:del>{run('x')}</w:del>", 1, extra="<w:rPr><w:del/></w:rPr>")
    body = [item("x"), item("x", 1), deleted, item("x", 1), item("x"), item("x", 1), item("x", 2)]
    body += [item("x", 3), item("x", 1, use=2), item("x", 1, use=2), item("x", use=0)]
    assert [
        (depth, text) for _, depth, text in outline(read(docx(*body, numbering=numbering)))
    ] == [
        (0, "Part I x"),
        (1, "(a) x"),
        (1, "(b) x"),
        (0, "Part II x"),
        (1, "(a) x"),
        (2, "2.1 x"),
        (3, "• x"),
        (1, "(aa) x"),
        (1, "(bb) x"),
        (0, "x"),
    ]


def test_a_sentence_in_a_heading_style_is_a_clause():
    rules = [("decimal", "%1.", settings(pStyle="H1")), ("decimal", "%1.%2", settings(pStyle="H2"))]
    numbered = f"<w:pPr><w:numPr>{settings(numId=1)}</w:numPr></w:pPr>"
    styles = style("H1", numbered, name="heading 1") + style(
        "H2", "", name="heading 2", basedOn="H1"
    )
    body = paragraph("Terms", pStyle="H1"), paragraph("“Toll” means a tenth.", pStyle="H2")
    assert outline(read(docx(*body, styles=styles, numbering=levels(*rules)))) == [
        (HEADING, 0, "1. Terms"),
        (ITEM, 0, "1.1 “Toll” means a tenth."),
    ]


def test_a_deleted_paragraph_end_joins_two_paragraphs():
    first = paragraph("A quern is ", extra="<w:rPr><w:del/></w:rPr>")
    assert texts(first, paragraph("a hand mill.")) == ["A quern is a hand mill."]


def test_contents_and_code_are_left_out_but_preformatted_prose_is_not():
    body = (
        paragraph(begin("TOC") + sign("separate"), "Querns 1"),
        paragraph("Tolls 2", sign("end")),
        paragraph("Sieves 3", pStyle="TOC1"),
        paragraph("grind(corn);", pStyle="Code"),
        paragraph("Bran is the husk."),
        paragraph("A quern is a mill that is", pStyle="Code"),
        paragraph("turned by hand.", pStyle="Code"),
    )
    assert texts(*body) == ["Bran is the husk.", "A quern is a mill that is\nturned by hand."]


def test_notes_and_text_boxes_interrupt_nothing_and_are_read_once():
    box = f"<w:pict><w:txbxContent>{paragraph('Bran is the husk.')}</w:txbxContent></w:pict>"
    choices = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    mark = '<w:r><w:footnoteReference w:id="{}" w:customMarkFollows="1"/><w:t>*</w:t></w:r>'.format
    notes = "".join(
        f'<w:footnote w:id="{n}">{paragraph(f"Note {n}.", mark(1))}</w:footnote>' for n in (1, 2)
    )
    body = (
        paragraph(
            "A quern",
            mark(1),
            f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>",
            " is:",
        ),
        paragraph("(a) a mill.", f"<w:del>{mark(2)}</w:del>"),
        paragraph("Tolls", pStyle="Heading1"),
    )
    assert texts(*body, footnotes=notes) == [
        "A quern is:",
        "(a) a mill.",
        "Bran is the husk.",
        "Note 1.",
        "Tolls",
    ]


def test_tables_tabs_and_line_breaks():
    def row(*cells, own=""):
        inside = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells)
        return f"<w:tr><w:trPr>{own}</w:trPr>{inside}</w:tr>"

    rows = row("Word", "Sense", own="<w:tblHeader/>") + row("Old", "Gone.", own="<w:del/>")
    tab, line = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"
    body = (
        f"<w:tbl>{rows}{row('Bran', 'The husk.')}</w:tbl>",
        paragraph("Grist", tab, "Corn to be ground."),
        paragraph("(a)", tab, "an item."),
        paragraph("It is", line, "fine.", line, "So is this."),
    )
    assert [(kind, text) for kind, _, text in outline(read(docx(*body)))] == [
        (HEADER_ROW, "Word\tSense"),
        (ROW, "Bran\tThe husk."),
        (ROW, "Grist\tCorn to be ground."),
        (ITEM, "(a) an item."),
        (PARAGRAPH, "It is\nfine."),
        (PARAGRAPH, "So is this."),
    ]


def test_a_strict_file_with_its_text_in_another_part():
    names = 'xmlns:w="http://purl.oclc.org/ooxml/wordprocessingml/main"'
    members = {
        "_rels/.rels": '<a><b Type="x/officeDocument" Target="/word/Two.xml"/></a>',
        "word/two.xml": f"<w:document {names}><w:body>{paragraph('Bran.')}</w:body></w:document>",
    }
    assert read(zipped(members)).text == "Bran."


def test_an_embedded_page_gets_a_warning(caplog):
    assert texts("<w:altChunk/>", paragraph("Bran.")) == ["Bran."]
    assert "embedded page is not read" in caplog.text


@pytest.mark.parametrize(
    "data, message",
    [
        (zipped({"xl/workbook.xml": "<a/>"}), "not a Word document"),
        (zipped({"word/document.xml": "<a>"}), "word/document.xml is damaged"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "has a DTD"),
        (zipped({"word/document.xml": "<a/>"}, zipfile.ZIP_BZIP2), "packed in a way"),
        (docx("<w:sdt>" * 300, "</w:sdt>" * 300), "nested too deeply"),
        (docx(paragraph(sign("begin") * 60, sign("end") * 60)), "fields are nested too deeply"),
        (docx("<w:p/>" * 2000), "unpacks to more than"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_a_bad_file_is_refused(monkeypatch, data, message):
    monkeypatch.setattr(package, "MAX_PART_BYTES", 10_000)
    with pytest.raises(InputError, match=message):
        read(data)


@pytest.mark.parametrize("seed", range(5))
def test_each_word_comes_out_once_and_in_order(seed):
    chance = random.Random(seed)
    wrappers = ["{}", "<w:ins>{}</w:ins>", "<w:hyperlink>{}</w:hyperlink>", field("REF a", "{}")]
    wrappers += ["{}" + run("no", vanish=1), "{}<w:r><w:tab/></w:r>", "{}<w:r><w:br/></w:r>"]
    holders = ["{}", "<w:tbl><w:tr><w:tc>{}</w:tc><w:tc/></w:tr></w:tbl>", "<w:sdt>{}</w:sdt>"]
    words, body = [], []
    for _ in range(60):
        own = [
            f"w{len(words) + n}w{chance.choice(['', '', '.'])}" for n in range(chance.randint(1, 6))
        ]
        runs = [chance.choice(wrappers).format(run(f"{w} ", b=chance.randrange(2))) for w in own]
        name = chance.choice(["Normal", "Heading2", "Quote"])
        body.append(chance.choice(holders).format(paragraph(*runs, pStyle=name)))
        words += own
    assert read(docx(*body)).text.split() == words


def test_a_file_from_pandoc():
    source = read((EXPORTED / "weaving.docx").read_bytes())
    assert "reach. A hank is a coil of 10³ metres that is washed in H₂O at no" in source.text
    assert "the number (n+1)/w of ends in a width, and the cover is d²×s₁." in source.text
    assert "sold dry." in source.text and "lift(" not in source.text
    assert [(depth, text[:4]) for kind, depth, text in outline(source) if kind == ITEM] == [
        (0, "(a) "),
        (1, "(i) "),
        (1, "(ii)"),
        (0, "(b) "),
    ]
    assert outline(source)[-3:] == [
        (TERM, 0, "Thrum"),
        (PARAGRAPH, 1, "A short end of warp that is left over."),
        (PARAGRAPH, 0, "Nothing more is needed for a first piece."),
    ]


def test_a_draft_from_libreoffice():
    found = [block.text for block in read((EXPORTED / "tanning.docx").read_bytes()).blocks]
    assert found[:6] + found[7:] == [
        "Hides",
        "4. In these terms:",
        "4.1 “Side” means half of a hide that measures at least 2 m² after trimming.",
        "4.2 “Fault” means either:",
        "(a) a cut that goes through the grain; or",
        "(b) a size below that in clause 4.1 above.",
        "Hides are sold by the dozen.",
        "The belly is trimmed first.",
    ]
