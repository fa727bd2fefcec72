import pytest

from defext_allennlp import InputError
from defext_allennlp.glossary.decisions.decision import Decision, is_silenced
from defext_allennlp.glossary.decisions.loading import load_decisions


@pytest.fixture
def load(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "g.yaml").write_text(text, encoding)
        return load_decisions(tmp_path / "g.yaml")

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_scalar_is_text(load, encoding):
    words = ["no", "null", "1.0", "1.00", "~", "on", "2024-01-01", "0x1F", "<<", "=", "é", "status"]
    text = "".join(f"{w}:\n  definition: {w}\n  aliases: {w}\n" for w in words)
    assert load(text, encoding) == {w: Decision(definition=w, aliases=(w,)) for w in words}


@pytest.mark.parametrize(
    "slip, line, words",
    [
        ("tarn:\n  status: acepted", 4, "accepted, rejected"),
        ("tarn:\n  defintion: a lake", 4, "“defintion” is not one of"),
        ("tarn: a lake", 3, "definition: …"),
        ("tarn:\nstatus: accepted", 4, "indent"),
        ("tarn:\n  definition: a lake: small", 4, "quotes"),
        ('tarn:\n  definition: "a lake\ntor:\n\n', 4, "not YAML"),
        ("tarn\n  status: accepted\n", 3, "not YAML"),
        ("tarn:\n\tstatus: accepted", 4, "not YAML"),
        ("tarn:\n  definition: [a lake]", 4, "expected text"),
        ("tarn:\n  definition: &c and so on", 4, "quotes"),
        ("tarn:\n  definition: !x a sign", 4, "quotes"),
        ("tarn:\n  rename: a\n  rename: b", 5, "twice"),
        ("col:\n  status: accepted", 3, "already decided on line 1"),
        ("tarn:\n  ignore:\n  - unused\n  - unusued", 6, "undefined, unused"),
        ("tarn:\n  rename: \x07", 4, "U\\+0007"),
        ("---\ntarn:", 3, "not YAML"),
    ],
)
def test_a_slip_is_named_by_its_line(load, slip, line, words):
    with pytest.raises(InputError, match=f"g.yaml, line {line}: .*{words}"):
        load(f"col:\n  status: rejected\n{slip}")


def test_a_status_may_have_capitals(load):
    assert load("col:\n  status: Rejected")["col"].rejects


def test_a_missing_file_is_an_error_unless_it_may_be_new(tmp_path):
    assert load_decisions(tmp_path / "g.yaml", missing_ok=True) == {}
    with pytest.raises(InputError, match="Cannot read"):
        load_decisions(tmp_path / "g.yaml")


def test_a_finding_is_silenced_by_term_and_rule(load):
    decisions = load("Part: {ignore: unused}\nService: {ignore: [unused]}\nServices:")
    cases = [
        ("Parts", "unused"),
        ("Part", "conflict"),
        ("Service", "unused"),
        ("Services", "unused"),
    ]
    assert [is_silenced(decisions, *case) for case in cases] == [True, False, True, False]
