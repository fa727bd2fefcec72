import random
import textwrap
from pathlib import Path

import pytest

from defext_allennlp import InputError
from defext_allennlp.documents.blocks import BOLD, CODE, HEADING, ITALIC, ITEM, ROW, TERM
from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.readers.pdf import pages as pdf_pages
from defext_allennlp.documents.readers.pdf import read_pdf
from defext_allennlp.documents.readers.pdf.fonts import style_of

EXPORTED = Path(__file__).parents[3] / "fixtures/exported"
FONTS = ["Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Courier"]
PLAIN, HEAVY, SLANTED, TYPED = range(4)
SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID C0> EI Q"

WEIR = "A weir is a low dam that is built across a river to raise the level of the water above it."
LEAT = "A leat is an open channel that carries water from a stream to the wheel of a mill below."
SLUICE = "A sluice is a sliding gate that lets the miller choose how much water is to pass on."


def text(x, y, words, font=PLAIN, size=10, before=""):
    """`y` is from the top. In `words`, ^…^ is raised and _…_ is lowered."""
    shown = ""
    for index, part in enumerate(words.replace("_", "^_").split("^")):
        rise = 0 if index % 2 == 0 else -2 if part.startswith("_") else 4
        code = part.lstrip("_").encode("cp1252").hex()
        shown += f"/F{font} {size * 0.65 if rise else size} Tf {rise} Ts <{code}> Tj "
    return f"q {before} BT {x} {800 - y} Td {shown} ET Q"


def lines(x, y, words, width=40, step=12, **style):
    wrapped = enumerate(textwrap.wrap(words, width))
    return [text(x, y + step * index, line, **style) for index, line in wrapped]


def pdf(*pages, page_keys=""):
    """Each page is a list of what it draws, on 600 by 800 points."""
    fonts = "".join(
        f"/F{index} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for index, name in enumerate(FONTS)
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for drawn in map("\n".join, pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>{page_keys}>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj{own}\nendobj\n" for number, own in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def read(data):
    [source] = read_pdf("a.pdf", data, None)
    return source


def texts(*pages, **keys):
    return [block.text.replace("\n", " ") for block in read(pdf(*pages, **keys)).blocks]


def marked(source, label):
    return [b.text[mark.start : mark.end] for b in source.blocks for mark in b.marked(label)]


def exported(name):
    source = read((EXPORTED / name).read_bytes())
    return source, "\n\n".join(passage.text for passage in split_passages(source))


def test_scripts_keep_their_meaning():
    page = [text(72, 100, "A litre of H_2_O is 10^-3^ m^3^ on the 4^th^ day, or x_max_ in all.")]
    assert texts(page) == ["A litre of H₂O is 10⁻³ m³ on the 4th day, or x_max in all."]


def test_a_narrow_gap_between_two_strings_is_a_space():
    page = [text(72, 100, "It is a mill", TYPED), text(145.6, 100, "race.", TYPED)]
    assert texts(page) == ["It is a mill race."]


def test_a_superscript_that_is_drawn_last_goes_in_its_place():
    page = [text(72, 100, "It is 10", TYPED), text(130, 100, "grams.", TYPED)]
    page += [text(72, 112, "That is all.", TYPED), text(120, 96, "6", TYPED, size=7)]
    assert " ".join(texts(page)) == "It is 10⁶ grams. That is all."


@pytest.mark.parametrize("size", [8, 10])
def test_a_sentence_goes_on_past_a_footnote_whose_mark_is_dropped(size):
    first = [text(72, 600, "A pond of 90 m^2^ feeds the mill^2^ in summer. A weir is a low")]
    first += [text(72, 612, "dam that millers build")]
    first += [text(72, 700, "^2^ It dried up in one year.", size=size)]
    source = read(pdf(first, [text(72, 100, "across a river.")]))
    assert [block.text.replace("\n", " ") for block in source.blocks] == [
        "It dried up in one year.",
        "A pond of 90 m² feeds the mill in summer. A weir is a low dam that millers build across "
        "a river.",
    ]
    words = "dried", "weir", "across"
    assert [source.page_at(source.text.index(word)) for word in words] == [1, 1, 2]


def test_a_footnote_stays_on_its_page_and_goes_on_over_the_next():
    first = [text(72, 500, "The mill is old.^1^"), *lines(72, 530, WEIR)[:2]]
    first += [text(72, 700, "^1^ It was built by a family that", size=8)]
    second = [lines(72, 76, WEIR)[2], *lines(72, 130, LEAT), text(72, 700, "came by sea.", size=8)]
    assert texts(first, second) == [
        "The mill is old.",
        "It was built by a family that came by sea.",
        WEIR,
        LEAT,
    ]


@pytest.mark.parametrize(
    "foot, head",
    [("1. See the miller's accounts.", ""), ("Second draft", ""), ("", "Notes for the guild")],
)
def test_a_sentence_goes_on_past_a_line_in_the_same_type_that_is_on_one_page(foot, head):
    body = lines(72, 300, WEIR)
    found = texts([body[0], text(72, 740, foot)], [text(72, 70, head), *body[1:]])
    assert found == ([foot, WEIR] if foot else [WEIR, head])


def test_a_sentence_goes_on_past_a_caption():
    second = [text(150, 200, "Figure 2: The dam in flood."), *lines(72, 218, WEIR)[1:]]
    assert texts(lines(72, 700, WEIR)[:1], second) == [WEIR, "Figure 2: The dam in flood."]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("order", ["by column", "by row", "backwards"])
def test_columns_are_read_in_order_however_they_were_drawn(count, order):
    sentences = [WEIR, LEAT, SLUICE][:count]
    columns = [lines(50 + 170 * n, 140, own, width=32) for n, own in enumerate(sentences)]
    drawn = {
        "by column": sum(columns, []),
        "by row": [line for row in zip(*columns, strict=True) for line in row],
        "backwards": sum(reversed(columns), []),
    }[order]
    title = "Of the Works that Bring Water to a Mill"
    assert texts([text(50, 100, title, size=16), *drawn]) == [title, *sentences]


@pytest.mark.parametrize("x, step", [(40, 1), (540, 1), (40, 5)])
@pytest.mark.parametrize("are_drawn_first", [True, False])
def test_line_numbers_are_left_out(x, step, are_drawn_first):
    prose = " ".join([WEIR, LEAT, SLUICE] * 2)
    body = lines(72, 100, prose, step=24)
    numbers = [text(x, 76 + 24 * n, str(n)) for n in range(step, len(body) + 1, step)]
    assert " ".join(texts(numbers + body if are_drawn_first else body + numbers)) == prose


def test_line_numbers_that_are_typed_into_the_lines_are_left_out():
    wrapped = enumerate(textwrap.wrap(WEIR, 25), 8)
    assert texts([text(72, 12 * n, f"{n} {line}", TYPED) for n, line in wrapped]) == [WEIR]


@pytest.mark.parametrize("x", [30, 480])
def test_a_note_in_the_margin_interrupts_nothing(x):
    prose = f"{WEIR} {LEAT} {SLUICE}"
    body, note = (
        lines(150, 100, prose, width=60),
        lines(x, 112, "A leat is a mill race.", 14, size=8),
    )
    assert sorted(texts(body[:1] + note + body[1:])) == ["A leat is a mill race.", prose]


def test_line_numbers_go_on_over_a_short_last_page():
    places = list(enumerate(textwrap.wrap(WEIR, 25), 1))
    drawn = [
        f"{text(40, 300 + 12 * n, str(n))} {text(72, 300 + 12 * n, line)}" for n, line in places
    ]
    assert texts(drawn[:-1], drawn[-1:]) == [WEIR]


def test_quantities_that_count_up_stay():
    amounts = ["1 sack of rye", "2 pails of water", "3 eggs"]
    page = [text(72, 300 + 12 * n, line) for n, line in enumerate(amounts)]
    assert " ".join(texts(page)) == " ".join(amounts)


def test_the_numbers_of_paragraphs_stay():
    page = []
    for number, sentence in enumerate([WEIR, LEAT, SLUICE], 1):
        page += [text(50, 50 + 50 * number, str(number)), *lines(80, 50 + 50 * number, sentence)]
    assert texts(page) == [f"1 {WEIR}", f"2 {LEAT}", f"3 {SLUICE}"]


@pytest.mark.parametrize("length", [1, 4, 9])
def test_running_heads_and_footers_of_any_length_are_left_out(length):
    def page(number, body):
        words = textwrap.wrap(SLUICE, 12)[: length - 1]
        head = [text(72, 30 + 12 * n, line) for n, line in enumerate([*words, "Mills"])]
        foot = [text(72, 770 - 12 * n, line) for n, line in enumerate([f"M-{number}07", *words])]
        return foot + body + head

    body = lines(72, 300, WEIR)
    assert texts(page(1, body[:1]), page(2, body[1:]), page(3, lines(72, 300, LEAT))) == [
        WEIR,
        LEAT,
    ]


def test_a_head_that_changes_is_known_by_its_page_number():
    heads = [
        [text(72, 70, name), text(500, 70, n)] for name, n in (("Dams", "41"), ("Leats", "42"))
    ]
    body = lines(72, 300, WEIR)
    assert texts(heads[0] + body[:1], heads[1] + body[1:]) == [WEIR]


def test_text_that_is_alike_at_the_top_of_each_page_stays():
    def page(number, sentence):
        title, rule = f"Annex {number}", f"“Band {number}” means a flow of grade {number}."
        return [text(72, 80, title, size=14), text(72, 110, rule), *lines(72, 150, sentence)]

    found = texts(page(1, WEIR), page(2, LEAT))
    assert found[3:] == ["Annex 2", "“Band 2” means a flow of grade 2.", LEAT]


def test_what_the_file_tags_as_a_footer_is_left_out():
    tag = "/Artifact <</Type/Pagination/Subtype/Footer>> BDC"
    footer = f"{tag} {text(72, 750, 'A draft is no offer.')} EMC"
    assert texts([*lines(72, 100, WEIR), footer]) == [WEIR]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "turn", ["1 0 0 1 0 0", "0 1 -1 0 800 0", "-1 0 0 -1 600 800", "0 -1 1 0 -200 800"]
)
def test_rotated_pages(rotation, turn):
    page = [f"{turn} cm", *lines(72, 300, WEIR), text(72, 360, "It holds 10^6^ litres.")]
    assert texts(page, page_keys=f"/Rotate {rotation}") == [WEIR, "It holds 10⁶ litres."]


@pytest.mark.parametrize(
    "unseen",
    [
        text(72, 300, "A secret is here.", before="3 Tr"),
        text(72, 300, "A secret is here.", before="1 g"),
        text(700, 300, "A secret is here."),
        text(72, 300, "A secret is here.", size=0.5),
        text(300, 700, "DRAFT", size=60, before="0.7 0.7 -0.7 0.7 0 0 cm"),
        text(300, 830, "Received on Monday", before="0 1 -1 0 0 0 cm"),
    ],
)
def test_hidden_text_watermarks_and_stamps_are_left_out(unseen):
    assert texts([*lines(72, 100, WEIR), unseen]) == [WEIR]


def test_white_text_on_a_dark_ground_stays():
    assert texts(["0 0 600 800 re f", *lines(72, 100, WEIR, before="1 g")]) == [WEIR]


@pytest.mark.parametrize(
    "rule, keys, expected",
    [
        ("126 703 m 138 703 l S", "", "It takes 60 days."),
        ("126 702.7 12 0.6 re f", "", "It takes 60 days."),
        (
            "",
            "/Annots[<</Subtype/StrikeOut/QuadPoints[126 708 138 708 126 698 138 698]>>]",
            "It takes 60 days.",
        ),
        ("126 698.5 m 138 698.5 l S", "", "It takes 3060 days."),
        ("0 703 m 600 703 l S", "", "It takes 3060 days."),
    ],
)
def test_a_strike_takes_text_out_but_an_underline_and_a_grid_do_not(rule, keys, expected):
    page = [text(72, 100, "It takes 3060 days.", TYPED), rule]
    assert texts(page, page_keys=keys) == [expected]


def test_code_is_left_out_and_a_typescript_is_not():
    code = [text(72, 200 + 12 * n, line, TYPED) for n, line in enumerate(["if (x) {", "y = 2;"])]
    assert texts(lines(72, 100, WEIR) + code, lines(72, 100, LEAT, font=TYPED)) == [WEIR, LEAT]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("MonotypeCorsiva", (False, False, False)),
        ("MONOTYPE-Sorts", (False, False, False)),
        ("DejaVuSansMono-BoldOblique", (True, True, True)),
        ("CourierNewPSMT", (False, False, True)),
        ("CMBX10", (True, False, False)),
        ("NimbusRomNo9L-MediItal", (True, True, False)),
        ("Roboto-Medium", (False, False, False)),
        ("MinionPro-It", (False, True, False)),
    ],
)
def test_a_font_is_known_by_its_name(name, expected):
    assert style_of(name, 0, 400) == expected


def test_marks_and_headings():
    sentence = "BT 72 650 Td /F0 10 Tf (A ) Tj /F1 10 Tf (mill race) Tj /F0 10 Tf ( is a ) Tj "
    sentence += "/F2 10 Tf (leat) Tj /F0 10 Tf (, called ) Tj /F3 10 Tf (MR) Tj /F0 10 Tf (.) Tj ET"
    source = read(
        pdf([text(72, 90, "Mills", size=18), text(72, 120, "1.1 Water", HEAVY), sentence])
    )
    assert [(b.kind, b.level) for b in source.blocks[:2]] == [(HEADING, 1), (HEADING, 2)]
    assert [marked(source, label) for label in (BOLD, ITALIC, CODE)] == [
        ["mill race"],
        ["leat"],
        ["MR"],
    ]


@pytest.mark.parametrize("order", ["by cell", "by column"])
def test_a_table_gives_rows_and_its_last_goes_on_over_the_page(order):
    terms = [text(72, 600, "Weir"), text(72, 650, "Leat"), text(72, 700, "Sluice")]
    meanings = [lines(200, 600, WEIR), lines(200, 650, LEAT), lines(200, 700, SLUICE)[:1]]
    by_cell = [line for term, own in zip(terms, meanings, strict=True) for line in [term, *own]]
    first = by_cell if order == "by cell" else terms + sum(meanings, [])
    source = read(pdf([text(72, 570, "Words", HEAVY), *first], lines(200, 88, SLUICE)[1:]))
    assert [(block.kind, block.text.replace("\n", " ")) for block in source.blocks] == [
        (HEADING, "Words"),
        (ROW, f"Weir\t{WEIR}"),
        (ROW, f"Leat\t{LEAT}"),
        (ROW, f"Sluice\t{SLUICE}"),
    ]


def test_a_footer_under_a_tables_second_column_is_no_part_of_its_last_row():
    page = [text(72, 100, "Weir"), text(200, 100, "A low dam")]
    page += [text(72, 112, "Leat"), text(200, 112, "A channel"), text(280, 740, "Mill Society")]
    assert texts(page) == ["Weir\tA low dam", "Leat\tA channel", "Mill Society"]


def test_a_table_of_contents_is_left_out():
    assert texts([text(72, 80, "Weirs . . . . . . . . . . 12"), *lines(72, 120, WEIR)]) == [WEIR]


@pytest.mark.parametrize(
    "stamps",
    [[], [text(400, 780, "BOX-0017")], [text(200, 400, "Received 3 May"), text(72, 20, LEAT)]],
)
def test_a_scan_is_told_to_use_ocr(stamps, caplog):
    with pytest.raises(InputError, match="holds no text.*OCR"):
        read(pdf([SCAN, *stamps]))
    assert WEIR in texts([SCAN, *stamps], lines(72, 100, WEIR))
    assert "1 of 2 pages are scans" in caplog.text


def test_a_scan_whose_stamp_is_a_sentence_gets_a_warning(caplog):
    assert texts([SCAN, *lines(72, 400, WEIR)]) == [WEIR]
    assert "OCR" in caplog.text


def test_the_invisible_text_of_a_scan_is_read():
    assert texts([SCAN, *lines(72, 100, WEIR, before="1 0.02 -0.02 1 0 0 cm 3 Tr")]) == [WEIR]


def test_a_page_of_endless_text_is_refused(monkeypatch):
    monkeypatch.setattr(pdf_pages, "MAX_PAGE_CHARACTERS", 50)
    with pytest.raises(InputError, match="more than 50 characters"):
        texts(lines(72, 100, WEIR))


@pytest.mark.parametrize("seed", range(8))
def test_each_word_comes_out_once_and_in_order(seed):
    chance = random.Random(seed)
    words = ["".join(chance.choices("abcdefgh", k=chance.randint(2, 8))) for _ in range(700)]
    prose = " ".join(word + chance.choice([""] * 8 + [",", "."]) for word in words)
    wrapped, columns = textwrap.wrap(prose, 28), chance.randint(1, 3)
    pages = []
    for start in range(0, len(wrapped), 20 * columns):
        places = list(enumerate(wrapped[start : start + 20 * columns]))
        if seed % 2:
            places.sort(key=lambda place: place[0] % 20)
        body = [text(40 + 180 * (n // 20), 100 + 12 * (n % 20), line) for n, line in places]
        pages.append([text(40, 40, "Mills"), *body, text(300, 770, str(len(pages) + 1))])
    assert " ".join(texts(*pages)) == prose


@pytest.mark.parametrize("seed", range(4))
def test_scattered_text_raises_nothing_and_loses_no_word(seed):
    chance = random.Random(seed)
    scraps = ["(a)", "1", "2", "•", "x^2^", "^1^ A", "and", "It ends.", "y = 2", "_i_", "Figure 1:"]
    pages = [[], [], []]
    for number in range(240):
        x, y = 20 * chance.randint(1, 20), 6 * chance.randint(35, 70)
        words = f"w{number}w" if number % 2 else chance.choice(scraps)
        chance.choice(pages).append(
            text(x, y, words, chance.randrange(3), chance.choice([7, 10, 14]))
        )
    found = " ".join(texts(*pages))
    assert [found.count(f"w{number}w") for number in range(1, 240, 2)] == [1] * 120


@pytest.mark.parametrize("name", ["weaving-libreoffice.pdf", "weaving-chromium.pdf"])
def test_one_document_from_two_exporters(name):
    source, prose = exported(name)
    assert "it will reach. A hank is a coil of 10³ metres that is washed in H₂O at no" in prose
    assert "less than −5 °C, and it is sold dry." in prose
    assert "(n+1)/wofendsinawidth,andthecoverisd²×s₁." in prose.replace(" ", "")
    assert "lift(" not in prose
    assert "count" in marked(source, BOLD) and "hank" in marked(source, ITALIC)
    assert [b.depth for b in source.blocks if b.kind == ITEM][:4] == [0, 1, 1, 0]
    rows = [block.text.split("\t") for block in source.blocks if block.kind == ROW]
    assert [row[0] for row in rows[-3:]] == ["Heddle", "Reed", "Shuttle"]
    assert rows[-3][1].endswith("before the work begins.")
    assert {"Yarn", "Selvedge", "Thrum"} <= {
        b.text for b in source.blocks if b.kind in (HEADING, TERM)
    }


def test_two_columns_from_pdflatex():
    _, prose = exported("dyeing.pdf")
    assert "to sunlight. A bath of 10⁴ litres covers 2 m² of floor and is kept above −3" in prose
    assert "usually 3/4 of the figure that the café’s old handbook" in prose
    assert "defined as d = (m + 1)/w where the weights" in prose
    assert "hung to drip. Levelling is" in prose
    assert "\n\nIt is measured against a white tile.\n\n" in prose
    assert "Short Course" not in prose


def test_a_draft_with_line_numbers_from_libreoffice():
    _, prose = exported("tanning.pdf")
    assert prose.split("\n\n")[:7] == [
        "Hides",
        "4. In these terms:",
        "4.1 “Side” means half of a hide that measures at least 2 m² after trimming.",
        "4.2 “Fault” means either:",
        "(a) a cut that goes through the grain; or",
        "(b) a size below that in clause 4.1 above.",
        "The belly is trimmed first.",
    ]
    assert "to swell the fibres and to open them to the tan, together with the scraping" in prose
    assert prose.endswith("the first of the pits.\n\nHides are sold by the dozen.")
    assert "draft" not in prose
