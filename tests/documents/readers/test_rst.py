import random
from textwrap import dedent

import pytest
from docutils.parsers.rst import directives, roles

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import BOLD, CODE, DEFINED, ITALIC
from defext_allennlp.documents.readers.rst import read_rst


def blocks(source):
    [read] = read_rst("guide.rst", dedent(source).encode(), None)
    return read.blocks


def text(source):
    return "\n".join(block.text for block in blocks(source))


def outline(source):
    return [f"{'  ' * block.depth}{block.kind}: {block.text}" for block in blocks(source)]


def marked(source, label):
    return [b.text[start:end] for b in blocks(source) for _, start, end in b.marked(label)]


@pytest.mark.parametrize(
    "source, printed",
    [
        (r"10\ :sup:`6` W of CO\ :sub:`2`", "10⁶ W of CO₂"),
        (r"if :math:`u^* \in V`", r"if $u^* \in V$"),
        (":term:`tarn` and :term:`cols <col>`", "tarn and cols"),
        (":py:func:`~lakes.drain`, :class:`!Lake`, :pep:`8`", "drain(), Lake, PEP 8"),
        (":unheard-of:`a lake`", "a lake"),
        ("a `lake <http://a.example>`_, a pond_", "a lake, a pond"),
        ("a lake [1]_ [West]_ :cite:p:`east` here", "a lake here"),
        ("a :del:`big` [STRIKEOUT:old] lake", "a lake"),
        (".. role:: gone\n   :class: strike\n\na :gone:`big` lake", "a lake"),
        (".. role:: h(raw)\n   :format: html\n\na :h:`<br>` lake", "a lake"),
        (".. default-role:: math\n\n`x`", "$x$"),
        ("2 * 3 and *open <Name>", "2 * 3 and *open <Name>"),
        ("See :ref:`a`.\n\n.. _a:\n\nLakes\n=====", "See Lakes.\nLakes"),
        (
            "|A| |c|\n\n.. |a| replace:: a |b|\n.. |b| replace:: *tarn*\n.. |c| unicode:: U+2122",
            "a tarn ™",
        ),
        ("a |logo| |copy| |release|\n\n.. |logo| image:: a.png", "a © |release|"),
        ("It is\n\n.. math::\n   :label: e\n\n   a^2", "It is $$a^2$$"),
        (":orphan:\n:Author: Nobody\n:tarn: a lake", "tarn: a lake"),
        ("| a tarn\n|    is a lake", "a tarn\nis a lake"),
    ],
)
def test_text_is_as_printed(source, printed):
    assert text(source) == printed


def test_marks():
    source = "A :dfn:`tarn` is *small*, **cold** and ``wet``."
    assert [marked(source, label) for label in (DEFINED, ITALIC, BOLD, CODE)] == [
        *(["tarn"], ["tarn", "small"], ["cold"], ["wet"])
    ]


@pytest.mark.parametrize(
    "wrapping",
    [
        ".. note:: A tarn is\n   a small lake.",
        ".. warning::\n   A tarn is a small lake.",
        ".. unheard-of::\n   :colour: blue\n\n   A tarn is a small lake.",
        ".. only:: html\n\n   .. container:: wide\n\n      A tarn is a small lake.",
        ".. figure:: lake.png\n   :alt: water\n      and rock\n\n   A tarn is a small lake.",
        ".. index:: tarn\n.. seealso:: A tarn is a small lake.",
        "::\n\n   A tarn is a small lake.",
        ".. [1] A tarn is a small lake.",
        "+----+\n| A tarn is a small lake. |\n+--+",
    ],
)
def test_prose_is_kept_whatever_wraps_it(wrapping):
    assert text(wrapping) == "A tarn is a small lake."


@pytest.mark.parametrize(
    "left_out",
    [
        ".. A comment\n   goes on.",
        ".. code-block:: python\n\n   x = 1",
        "::\n\n   x = f(1);",
        ">>> 1 + 1\n2",
        ".. toctree::\n\n   lakes",
        ".. raw:: html\n\n   <p>Words</p>",
        ".. [West] Lakes of the North.",
    ],
)
def test_what_is_not_prose_is_left_out(left_out):
    assert text(f"Before.\n\n{left_out}\n\nAfter.") == "Before.\nAfter."


GLOSSARY = """\
    Land
    ====

    .. glossary::
       :sorted:

       tarn : T
       mountain lake
          A small lake.

          It is cold.

       .. keep these in order

       ``col``

          A gap.
    """


def test_a_glossary_has_terms_that_may_share_a_description():
    assert outline(GLOSSARY) == [
        *("heading: Land", "term: tarn", "term: mountain lake", "  paragraph: A small lake."),
        *("  paragraph: It is cold.", "term: col", "  paragraph: A gap."),
    ]
    assert marked(GLOSSARY, DEFINED) == ["tarn", "mountain lake", "col"]
    assert [block.line for block in blocks(GLOSSARY)] == [1, 7, 8, 9, 11, 15, 17]


def test_lists_and_definitions():
    source = """
    tarn : noun
       A lake.

    (c) first

        - inner

    (d) second

    .. prf:definition:: Col
       :label: col

       A gap.

    After.
    """
    assert outline(source) == [
        *("term: tarn", "  paragraph: (noun) A lake."),
        *("item: (c) first", "  item: • inner", "item: (d) second"),
        *("definition: Definition (Col)", "  paragraph: A gap.", "paragraph: After."),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "==== =======\nTerm Meaning\n==== =======\ntarn a, lake\n==== =======",
        ".. list-table::\n   :header-rows: 1\n\n   * - Term\n     - Meaning\n"
        "   * - tarn\n     - a, lake",
        '.. csv-table::\n   :header: Term, Meaning\n\n   tarn, "a, *lake*"',
    ],
)
def test_tables(table):
    assert outline(table) == ["header row: Term\tMeaning", "row: tarn\ta, lake"]


def test_a_very_long_line_is_read():
    line = " ".join(["A tarn is a *small* lake."] * 500)
    assert text(line) == line.replace("*", "")


def test_nothing_is_taken_from_the_process_or_left_in_it(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(directives._directives, "note", lambda *given: pytest.fail("It ran."))
    (tmp_path / "docutils.conf").write_text("[general]\nwarning_stream: made.txt\n")
    monkeypatch.chdir(tmp_path)
    known = dict(roles._roles)
    assert text(".. role:: own(strong)\n\n.. note:: :own:`a` *b") == "a *b"
    assert roles._roles == known
    assert [path.name for path in tmp_path.iterdir()] == ["docutils.conf"]
    assert capsys.readouterr() == ("", "")


DOUBLING = "".join(f".. |a{n}| replace:: |a{n + 1}| |a{n + 1}|\n" for n in range(60))


@pytest.mark.parametrize(
    "source, message",
    [
        ("|a|\n\n.. |a| replace:: x |b|\n.. |b| replace:: |a|", r"\|a\| refers to itself"),
        ("|a0|\n\n" + DOUBLING, "too much text"),
        ("- " * 2000 + "a", "nested too deeply"),
    ],
    ids=["circle", "doubling", "depth"],
)
def test_what_cannot_end_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        blocks(source)


LINES = [
    *(f".. {name}::" for name in "glossary list-table csv-table math role note rubric".split()),
    *(".. include:: a", ".. |a| unicode:: 0x110000", ".. |a| replace:: |b|", ".. |b| note::"),
    *(":header-rows: x", ":delim: U+", ":header:", "* - a", "- b", "1. c", "a : b", '"a', "-v  x"),
    *("====", "== ==", "+-+", "| a", "|a|", ":ref:`<a>`", "..", "::", ".. _a:", "", "", "", "word"),
]


def test_any_run_of_lines_is_read():
    rng = random.Random(0)
    for _ in range(200):
        lines = [" " * rng.choice([0, 0, 3, 3, 5]) + line for line in rng.choices(LINES, k=10)]
        found = blocks("\n".join(lines))
        assert all(0 <= m.start <= m.end <= len(b.text) for b in found for m in b.marks), lines
