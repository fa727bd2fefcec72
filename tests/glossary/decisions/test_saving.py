from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from defext_allennlp import InputError
from defext_allennlp.glossary.decisions.decision import Decision
from defext_allennlp.glossary.decisions.loading import load_decisions
from defext_allennlp.glossary.decisions.saving import save_decision

BY_HAND = """\
# Für Kapitel 3 🏔
tarn:    # ask Ewa
    definition: >  # folded
      a small lake
      in a corrie

    aliases:
      - lochan   # Scots
      - "pool #2"
# Passes
'col':
    status: rejected   # not a term
no: {status: accepted}  # Japanese theatre
cairn:
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "glossary.yaml").write_text(BY_HAND)
    return tmp_path / "glossary.yaml"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "name, changes, old, new",
    [
        ("col", {"status": "accepted"}, "rejected   #", "accepted   #"),
        ("col", {"rename": "pass"}, "a term\n", "a term\n    rename: pass\n"),
        ("col", {"status": None}, "'col':\n    status: rejected   #", "#"),
        ("tarn", {"status": "accepted"}, '#2"\n', '#2"\n    status: accepted\n'),
        (
            "tarn",
            {"definition": "a: b"},
            ">  # folded\n      a small lake\n      in a corrie",
            "'a: b'  # folded",
        ),
        (
            "tarn",
            {"aliases": ["a, b"]},
            '\n      - lochan   # Scots\n      - "pool #2"',
            " ['a, b']   # Scots",
        ),
        (
            "no",
            {"ignore": "unused"},
            "no: {status: accepted}  # Japanese theatre",
            "'no':  # Japanese theatre\n  status: accepted\n  ignore: [unused]",
        ),
        ("cairn", {"definition": "a heap"}, "cairn:\n", "cairn:\n  definition: a heap\n"),
        ("1.0", {"status": "rejected"}, "cairn:\n", "cairn:\n'1.0':\n  status: rejected\n"),
    ],
)
def test_only_the_changed_lines_are_written_anew(path, name, changes, old, new, line_end):
    path.write_text(BY_HAND, newline=line_end)
    saved = save_decision(path, name, changes)
    assert path.read_bytes().decode() == BY_HAND.replace(old, new).replace("\n", line_end)
    assert saved.decisions == load_decisions(path)


@pytest.mark.parametrize(
    "text", ["", "# Mine", "---\n", "{}", '{"col": {"status": "rejected"}}', "  col:\n...\n"]
)
def test_other_layouts_take_a_decision(path, text):
    path.write_text(text)
    before = load_decisions(path)
    save_decision(path, "tor", {"status": "accepted"})
    assert load_decisions(path) == {**before, "tor": Decision("accepted")}


def test_undo_keeps_a_hand_edit_made_meanwhile(path):
    saved = save_decision(path, "col", {"status": "accepted", "wording": "a pass"})
    path.write_text(path.read_text() + "tor:\n  status: accepted\n")
    save_decision(path, "col", saved.undo)
    assert path.read_text() == BY_HAND + "tor:\n  status: accepted\n"


def test_writers_at_once_lose_nothing(tmp_path):
    path, names = tmp_path / "new" / "glossary.yaml", [f"term {n}" for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: save_decision(path, name, {"status": "accepted"}), names))
    assert set(load_decisions(path)) == set(names)


@pytest.mark.parametrize(
    "name, changes",
    [("col", {"status": "maybe"}), ("col", {"colour": "red"}), ("col", {"rename": 3})]
    + [(name, {"status": "accepted"}) for name in (" ", "x" * 2000, "\ud800")],
)
def test_a_bad_change_leaves_the_file(path, name, changes):
    with pytest.raises(InputError):
        save_decision(path, name, changes)
    assert path.read_text() == BY_HAND


def test_a_file_with_a_slip_is_not_overwritten(path):
    path.write_text("col:\n  status: rejcted\n")
    with pytest.raises(InputError, match="line 2"):
        save_decision(path, "tor", {"status": "accepted"})
    assert path.read_text() == "col:\n  status: rejcted\n"


_TEXTS = st.text("ab:#-'\"\\[]{},&*!|>%@`~?= é🏔\x07\ufeff", min_size=1, max_size=6).map(
    lambda text: " ".join(text.split()) or "null"
)


@given(name=_TEXTS, words=_TEXTS)
def test_any_text_comes_back_in_any_yaml_reader(tmp_path_factory, name, words):
    path = tmp_path_factory.mktemp("decisions") / "glossary.yaml"
    saved = save_decision(path, name, {"definition": words, "aliases": [words]})
    assert yaml.safe_load(path.read_text()) == {name: {"definition": words, "aliases": [words]}}
    save_decision(path, name, saved.undo)
    assert path.read_text() == ""
