import pytest
from hypothesis import given
from hypothesis import strategies as st

from defext_allennlp import InputError
from defext_allennlp.documents.readers.markdown import read_markdown

PROSE = "A tarn is a small lake in the hills."


def read(text):
    [source] = read_markdown("a.md", text.encode(), None)
    return source


@pytest.mark.parametrize(
    "text",
    [
        "the sets $A_*$ and $B_*$, or \\(a^* < b^*\\)",
        "$$a_1 * b_1 * c$$",
        "from $5 to $10, or 2^n+2^m",
        "<Tenant Name> pays <Sum> by <Table>, as <title> and <script> say",
        "<Landlord>",
    ],
)
def test_maths_and_placeholders_are_kept_as_written(text):
    assert read(f"{text}\n\n{PROSE}").text == f"{text}\n\n{PROSE}"


@pytest.mark.parametrize(
    "text, shown",
    [
        ("a ~~big~~ [[Lakes#Small|tarn]] in a [[corrie]][^1]\n\n[^1]: Or cwm.", None),
        ("10^5^ or 10<sup>5</sup> of H~2~O <!-- no -->", "10⁵ or 10⁵ of H₂O"),
        ("---\ntitle: 'Hills'\nkind: guide\n---\n## Lakes {#lakes}", "Hills\n\nLakes"),
        (
            "Gear means:\n(a) a rope; and\n(b) an axe.",
            "Gear means:\n\n(a) a rope; and\n\n(b) an axe.",
        ),
        ("**Col**: a pass\n**Tarn**: a\nlake", "Col: a pass\n\nTarn: a lake"),
    ],
)
def test_the_text_says_what_the_page_shows(text, shown):
    assert read(text).text == (shown or "a tarn in a corrie\n\nOr cwm.")


@pytest.mark.parametrize(
    "text",
    [
        "---\n\n{}\n\n---",
        "        {}",
        "```\n{}\n```",
        '!!! tip ""\n\n    {}',
        ":::tip\n{}\n:::",
        "```{{note}}\n{}\n```",
        "> [!NOTE]\n> {}",
        "    tarns = [lake for lake in lakes]\n\n```inform\nA hill is a kind of room.\n```\n\n{}",
    ],
)
def test_prose_is_kept_whatever_wraps_it_and_code_is_not(text):
    assert read(text.format(PROSE)).text == PROSE


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_blocks_know_their_lines(line_end):
    text = f"---\nkind: guide\n---\n# Hills\n\ntarn\n: A lake.\n\nAlso:\n\n    {PROSE}"
    blocks = read(text.replace("\n", line_end)).blocks
    assert [(block.kind, block.line) for block in blocks] == [
        ("heading", 4),
        ("term", 6),
        ("paragraph", 7),
        ("paragraph", 9),
        ("paragraph", 11),
    ]


@pytest.mark.parametrize("text", ["> " * 5000, "- " * 5000, "```{note}\n" * 5000])
def test_deep_nesting_is_refused_and_not_dropped(text):
    with pytest.raises(InputError, match="nested too deeply"):
        read(text + PROSE)


@given(st.lists(st.sampled_from([*"*$[]|<>~^\n:`-\\(a ", "    ", "!!! ", "<b>", "<td>", "%%"])))
def test_any_text_gives_blocks_that_index_it(parts):
    source = read("".join(parts))
    assert [source.text[block.start : block.end] for block in source.blocks] == [
        block.text for block in source.blocks if block.text.strip()
    ]


@pytest.mark.parametrize(
    "text, printed",
    [
        ('Two {{< tip text="tarns" id="tarn" >}} freeze.', "Two tarns freeze."),
        ('A [col]({{< ref "cols.md" >}}) is low.', "A col is low."),
        ('{% hint style="info" %}\nIce is hard.\n{% endhint %}', "Ice is hard."),
        ("Ice is {{% em %}}hard{{% /em %}}.", "Ice is hard."),
        ("Pay {% fee %} to {{ guide }}.", "Pay {% fee %} to {{ guide }}."),
        ("Write `{% if a %}` and `{% endif %}`.", "Write {% if a %} and {% endif %}."),
    ],
)
def test_shortcodes_are_read_as_the_site_prints_them(text, printed):
    assert read(text).text == printed
