import pytest

from defext_allennlp.core.document import Span
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary import stretches
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.proposers.markup import Markup, with_markup
from defext_allennlp.glossary.proposers.proposal import Proposal
from tests.fake_proposer import use_fake_proposer

TERMS = {
    "Tarn": "A small lake in the hills",
    "Col": "The lowest point between two peaks",
    "Scramble": "To climb with the help of the hands",
    "Scree": "Loose stones that cover a slope",
}
LAYOUTS = [
    ("html", "<dl>", "<dt>{}</dt><dd><p>{}.</p><p>More.</p></dd>"),
    ("html", "<table>", "<tr><td><b>{}</b><td>{}"),
    ("html", "<table><tr><td>No.<td>Term<td>Meaning", "<tr><td>7<td>“{}”<td>means {};"),
    ("html", "<p>", "<b>{}</b> – {}<br>"),
    ("html", "", "<p><b>{}</b><br>{}.</p>"),
    ("html", "<ol>", "<li><em>{}:</em> {}; and"),
    ("md", "", "{}\n: {}.\n\n"),
    ("md", "| Word | Description |\n|-|-|\n", "| {} | {} |\n"),
    ("md", "", "- **{}**: {}.\n"),
    ("md", "", "**{}** {}.\n\n"),
    ("md", "", "**{}.** {}.\n\n"),
    ("md", "", "**{}**\n{}.\n\n"),
    ("md", "# Hills\n\n", "## {}\n\n{}.\n\nMore.\n\n"),
    ("md", "", "## {}\n\n{}\n\n"),
    ("md", "", "## {}\n\n*noun*\n\n{}.\n\n"),
    ("md", "", "{}  \n{}.\n\n"),
    ("txt", "", "{}:\u00a0{};\n"),
    ("txt", "", "{} – {}\n\n"),
    ("txt", "", "{} = {}\n"),
    ("txt", "Hills\n", "{}: {}\n"),
    ("txt", "These are used below:\n\n", "{}\n\n{}. More.\n\n"),
    ("txt", "", "{}\n    {}.\n"),
]


@pytest.fixture
def glossary(tmp_path, monkeypatch):
    use_fake_proposer(monkeypatch)

    def extract(extension, text, name="a", **options):
        (file := tmp_path / f"{name}.{extension}").write_text(text, encoding="utf-8")
        return Pipeline(**options).glossary(read_sources(file), pytest.fail)

    return extract


def wording(entries):
    return {entry.term: entry.definition for entry in entries}


@pytest.mark.parametrize("extension, opening, layout", LAYOUTS)
def test_each_layout_gives_the_same_glossary(glossary, monkeypatch, extension, opening, layout):
    monkeypatch.setattr(stretches, "STRETCH_CHARACTERS", 1)
    text = opening + "".join(layout.format(*pair) for pair in TERMS.items())
    entries = glossary(extension, text, key_terms=True)
    assert wording(entries) == TERMS
    assert {entry.found_by for entry in entries} == {"markup"}
    if extension == "txt":
        assert {
            text[slice(*e.term_span)]: text[slice(*e.definition_span)] for e in entries
        } == TERMS


@pytest.mark.parametrize(
    "text",
    [
        "**Note**: A rope for it.\n\n**Tip**: A map of the hills.\n\n**Warning**: A risk of ice.",
        "| Item | Price |\n|-|-|\n| Rope | £40 a day |\n| Axe | £9 a day |\n| Map | £2 a day |",
        "| | |\n|-|-|\n| Rope | £40 a day |\n| Axe | £9 a day |\n| Map | £2 a day |",
        "| Hill | Hazard |\n|-|-|\n" + "| Fell | A risk of ice |\n| Pike | A fall of rock |\n" * 2,
        "1. **Pack**: Put the rope in.\n2. **Walk**: Follow the path.\n3. **Rest**: Find a rock.",
        "Step 1: A check of the rope\n\nStep 2: A look at the map\n\nStep 3: A walk to the col",
        "- **Light**: It weighs little.\n- **Strong**: Holds a ton.\n- **Dry**: Rain runs off.",
        "Ann: A bit of rain, I think.\n\nBo: The top of the hill?\n\nAnn: We are not going.",
        "Written by\n: Ann Fell\n\nIssued\n: 3 May 2004\n\nStatus\n: The first of three drafts",
        "## Lakes\n\nThe lakes are cold.\n\n## Paths\n\nThe paths include steps.\n\n"
        "## Huts\n\nA warden runs the huts.",
        "**Fog**: When it falls, stay put.\n\n**Ice**: When it forms, turn back.",
        "## Boots\n\nA word on laces.\n\n## Maps\n\nA look at scales.",
        "$f: A$ of the first kind.\n\n$top = h$ of the hill.\n\n$g: B$ of the next.",
        "**Rope**: £4 for a day of use\n\n**Axe**: £9 for a week of use",
        "**Friday**: A walk to the hut\n\n**Sunday**: A climb of the ridge",
        "Is it far?\n: A walk of two hours.\n\nIs it wet?\n: A bog in most places.",
    ],
)
def test_notes_prices_steps_and_chapters_are_no_glossary(glossary, text):
    assert glossary("md", text) == []


@pytest.mark.parametrize("name, title", [("a", "# Glossary of hills\n\n"), ("GLOSSARY", "")])
def test_under_the_title_glossary_any_wording_counts(glossary, name, title):
    text = (
        "## A\n\n### Arête\n\nIce carves these.\n\n#### Example\n\nThe edge.\n\n"
        "## B\n\n### Bothy\n\nWalkers sleep here:\n\n- free;\n- at once.\n\nMore."
    )
    assert wording(glossary("md", title + text, name)) == {
        "Arête": "Ice carves these",
        "Bothy": "Walkers sleep here: • free; • at once",
    }


def test_a_label_is_a_term_where_the_alphabet_puts_it(glossary):
    terms = ["Key", "Measure", "Note", "Octave", "Rest"]
    text = "".join(f"## {name}\n\nSingers need it.\n\n" for name in [*terms, "Contributing"])
    assert list(wording(glossary("md", text, "glossary"))) == terms


def test_other_names_become_aliases(glossary):
    page = (
        "<dl><dt>corrie<dt>cirque<dd>A hollow in a hill.<dt>cwm<dd>See <a href=#c>corrie</a>."
        "<dt>Ordnance Survey (OS)<dd>A maker of maps.<dt>Pitch (rope)<dd>A stage of a climb."
        "<dt>MRT<dd>Mountain Rescue Team<dt>fell<dd>See hill."
    )
    assert [(e.term, e.aliases, e.kind) for e in glossary("html", page)] == [
        ("corrie", ("cirque", "cwm"), "term"),
        ("fell", (), "term"),
        ("MRT", (), "abbreviation"),
        ("Ordnance Survey", ("OS",), "term"),
        ("Pitch (rope)", ("Pitch",), "term"),
    ]


def test_the_authors_wording_wins_and_is_given_once(glossary):
    [entry] = glossary("html", "<h1>3. Terms</h1><dl><dt>Tarn<dd>A tarn is a lake. It is cold.")
    assert (entry.definition, entry.others) == ("A tarn is a lake. It is cold", ())
    assert (entry.found_by, entry.clause) == ("markup", "3")


def test_the_authors_definition_comes_before_a_surer_one_elsewhere(glossary):
    [entry] = glossary("html", "<p>“Tarn” means a pond.<dl><dt>Tarn<dd>A small lake.")
    assert [sense.definition for sense in entry.senses] == ["A small lake", "a pond"]
    assert entry.score < entry.others[0].score


@pytest.mark.parametrize(
    "page, definition",
    [
        ("A <dfn>tarn</dfn> is a lake, high up. It is cold.", "a lake, high up"),
        ("The <dfn>tarn</dfn> of a corrie is its lake.", "its lake"),
        ("A lake in a corrie is called a <dfn>tarn</dfn>.", "A lake in a corrie"),
        ("If cold, it is called a <dfn>tarn</dfn>.", "If cold, it is called a tarn"),
        ("<b>Definition.</b> Ice digs a <dfn>tarn</dfn>. More.", "Ice digs a tarn"),
        ("A <dfn>tarn</dfn> consists of melted snow.", "melted snow"),
        ("We pass a <dfn>tarn</dfn> (Norse), a small lake.", "a small lake"),
        ("<b>Definition 2.</b> Call it a <i>tarn</i> if it is <i>not</i> low.", "if it is not low"),
        ("<h4>Definition 2 (tarn)</h4><p>Water in a corrie.", "Water in a corrie"),
    ],
)
def test_a_term_that_is_marked_in_a_sentence(glossary, page, definition):
    [entry] = glossary("html", page)
    assert (entry.term, entry.definition, entry.found_by) == ("tarn", definition, "markup")
    assert not entry.others


def test_a_marked_term_that_is_only_mentioned_is_no_entry(glossary):
    assert glossary("html", "Ice digs a <dfn>tarn</dfn> slowly.") == []


@pytest.mark.parametrize(
    "ending, names",
    [(".", [("tarn", "corrie lake")]), (" according to its bed.", [("corrie lake",), ("tarn",)])],
)
def test_marked_terms_that_are_joined_by_or_are_one_entry(glossary, ending, names):
    page = f"<p>Definition. It is called a <i>tarn</i>, or a <i>corrie lake</i>{ending}"
    assert [(entry.term, *entry.aliases) for entry in glossary("html", page)] == names


def test_labelled_reports_of_what_people_think_are_no_glossary(glossary):
    text = "False alarm: Ada thinks that it rains.\n\nMiss: Ada believes that it is dry."
    assert glossary("txt", text) == []


def test_records_keep_the_emphasis_and_read_back(tmp_path, monkeypatch):
    use_fake_proposer(monkeypatch)
    (file := tmp_path / "a.md").write_text("A **tarn** is a *small* lake.")
    [stretch] = stretches.split_stretches(*read_sources(file))
    [record] = Pipeline().records(stretch)
    assert [(span["label"], span["text"]) for span in record["emphasis"]] == [
        ("Bold", "tarn"),
        ("Italic", "small"),
    ]
    assert to_record(from_record(record, Repairs())) == record


def test_a_participle_or_a_gerund_reads_like_a_definition(glossary):
    terms = {"Rime": "Ice left on rocks by fog", "Cairn": "Stones piled on a top"}
    terms["Belaying"] = "Feeding rope to a climber"
    assert wording(glossary("md", "".join(f"- **{t}**: {d}\n" for t, d in terms.items()))) == terms


def test_a_table_that_is_said_to_give_meanings_may_hold_values(glossary):
    page = "<p>These have the following meanings:<table><tr><td>Toll<td>£4<tr><td>Eve<td>2 May"
    assert wording(glossary("html", page)) == {"Toll": "£4", "Eve": "2 May"}


@pytest.mark.parametrize(
    "text",
    [
        "Args:\n\nhill: A top to climb.\npace: A speed in knots.\nmap: A sheet to use.",
        "hill: A top to climb.\nmax_pace: A speed in knots.\nmap: A sheet to use.",
        "Definitions follow below:\n\n2 GUIDE'S DUTIES\n\nTo lead each walk with care.\n\n"
        "3 Walker's Duties\n\nTo bring boots and a map.\n\n4.1 PAYMENT\n\nA fee for each day.",
    ],
)
def test_parameters_and_numbered_sections_are_no_glossary(glossary, text):
    assert glossary("txt", text) == []


@pytest.mark.parametrize(
    "preface, aliases",
    [
        ("*Also known as a cwm or a cirque.*", ("cwm", "cirque")),
        ("Synonyms: cwm, hanging valley", ("cwm", "hanging valley")),
        ("> **Note:** This is a Scots word.", ()),
        ('{{< badge "new" >}}', ()),
    ],
)
def test_a_preface_under_a_heading_is_not_its_definition(glossary, preface, aliases):
    [entry] = glossary("md", f"## Corrie\n\n{preface}\n\nA hollow in a hill.", "glossary")
    assert (entry.definition, entry.aliases) == ("A hollow in a hill", aliases)


@pytest.mark.parametrize("first", ["Also called a cwm. A hollow", "Also called a cwm, it is a dip"])
def test_a_paragraph_that_says_more_than_names_is_the_definition(glossary, first):
    [entry] = glossary("md", f"## Corrie\n\n{first}.\n\nIce digs them.", "glossary")
    assert entry.definition == first


@pytest.mark.parametrize(
    "body, ending",
    [
        (r"has the following. \begin{enumerate}\item A top. \item A foot.\end{enumerate}", "foot"),
        (r"is \begin{equation} h = 2. \end{equation}", r"h = 2. \end{equation}"),
        (r"is \begin{widealign*} \mathsf{up} \end{widealign*}", r"\mathsf{up} \end{widealign*}"),
    ],
)
def test_a_definition_keeps_its_list_or_its_whole_formula(glossary, body, ending):
    [entry] = glossary("tex", rf"\begin{{defn}} A \define{{hill}} {body} \end{{defn}}")
    assert entry.definition.endswith(ending)


@pytest.mark.parametrize("layout", ["{}: {}\n", "{} - {}\n\n"])
@pytest.mark.parametrize(
    "description",
    [
        "Rope coiled neatly over a shoulder",
        "water seeping from a crack",
        "sliding down snow on purpose",
        "When both feet leave the rock",
        "too steep to walk up",
        "3 pegs driven into one crack",
    ],
)
def test_two_terms_are_a_run_however_their_phrases_begin(glossary, layout, description):
    terms = {"Col": "A gap between peaks", "Gib": description}
    assert wording(glossary("txt", "".join(layout.format(*p) for p in terms.items()))) == terms


def test_a_contracts_interpretation_clause_is_a_hint(glossary):
    text = "# 1. Interpretation\n\n**Hut**: the shelter at the col\n\n**Season**: May until June"
    assert list(wording(glossary("md", text))) == ["Hut", "Season"]


def test_the_name_of_a_field_is_a_term_if_it_means_something(glossary):
    page = "<table><tr><td>Price<td>means the toll<tr><td>Party<td>A group of walkers"
    assert wording(glossary("html", page)) == {"Party": "A group of walkers", "Price": "the toll"}


def adopted(text, *proposed):
    """The definitions kept where the first "tarn" is marked and the last is proposed."""

    def span(label, words, find=text.rindex):
        return Span(label, find(words), find(words) + len(words))

    others = [
        Proposal(span("Term", "tarn"), span("Definition", words), (), score, found_by)
        for words, score, found_by in proposed
    ]
    kept = with_markup(segment(text), Markup(terms=[span("Term", "tarn", text.index)]), others)
    assert {proposal.found_by for proposal in kept} == {"markup"}
    return [text[slice(*proposal.definition.place)] for proposal in kept]


@pytest.mark.parametrize("opening", ["", "Definition 2 (tarn). "])
def test_a_marked_term_keeps_the_models_bounds_however_unsure_it_is(opening):
    text = f"{opening}A tarn is a lake, as we saw."
    assert adopted(text, ("a lake, as we saw", 0.8, "rule"), ("a lake", 0.06, "model")) == [
        "a lake"
    ]
