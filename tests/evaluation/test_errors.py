import math
from dataclasses import replace

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.evaluation.error_analysis import analyse
from defext_allennlp.evaluation.error_page import write_error_page
from tests.helpers import marked

GOLD = "A [Term|kiln] is [Definition|a hot oven]."


def guessed(text, probability=0.9, relations=None):
    document = marked(text, relations)
    sentences = tuple(replace(s, probability=probability) for s in document.sentences)
    return replace(document, sentences=sentences)


def kinds(gold, predicted):
    examples = analyse([gold], [predicted]).examples
    return [mistake.kind for example in examples for mistake in example.mistakes]


@pytest.mark.parametrize(
    "text, expected",
    [
        (GOLD, []),
        ("A kiln is [Definition|a hot oven].", ["missed"]),
        ("A [Term|kiln] [Term|is] [Definition|a hot oven].", ["spurious"]),
        ("[Term|A kiln] is [Definition|a hot oven].", ["wrong boundary"]),
        ("A [Alias-Term|kiln] is [Definition|a hot oven].", ["wrong label"]),
        ("A [Term|kiln] is [Definition|a] [Definition|hot oven].", ["wrong boundary", "spurious"]),
        ("A [Term|kiln] is a hot oven.", ["wrong verdict", "missed"]),
    ],
)
def test_kinds(text, expected):
    assert kinds(marked(GOLD), guessed(text)) == expected


def test_a_wrong_link_names_both_ends():
    text = "[Term|Slip] is [Definition|wet clay], unlike [Term|grog]."
    gold, predicted = (
        marked(text, [("Direct-Defines", 1, 0)]),
        guessed(text, 0.9, [("Direct-Defines", 1, 2)]),
    )
    [[mistake]] = (example.mistakes for example in analyse([gold], [predicted]).examples)
    assert mistake == (
        "wrong link",
        "Definition “wet clay” points at Term “grog”, not at Term “Slip”",
    )


def test_the_highest_loss_comes_first():
    predicted = [guessed("A kiln is a hot oven.", chance) for chance in (0.4, 0.1)]
    losses = [example.loss for example in analyse([marked(GOLD)] * 2, predicted).examples]
    assert losses == pytest.approx([-math.log(0.1), -math.log(0.4)])


def test_the_page_in_a_browser(browser, tmp_path):
    script = "<script>document.title = 'run'</script>"
    gold = [marked(GOLD), marked(f"[Term|Slip] is [Definition|{script}]")]
    predicted = [
        guessed("A kiln is [Definition|a hot oven]."),
        guessed(f"[Term|Slip is] [Definition|{script}]"),
    ]
    with (tmp_path / "errors.html").open("w", encoding="utf-8") as file:
        write_error_page(analyse(gold, predicted), "<b>", 10, file)
    page = browser.new_page()
    page.goto((tmp_path / "errors.html").as_uri())
    assert page.title() == "Errors of <b>"
    assert page.locator("tr", has_text="B-Term").locator("td").all_text_contents() == [
        "2",
        "100.0",
        "50.0",
        "66.7",
    ]
    page.get_by_label("missed").uncheck()
    assert page.locator(".gold mark:visible").all_text_contents() == ["Slip", script]
    assert page.locator(".predicted mark:visible").all_text_contents() == ["Slip is", script]


def test_the_command(joint_archive, tmp_path, capsys):
    output = tmp_path / "errors.html"
    assert main(["errors", str(joint_archive), "sample:dev", "-o", str(output)]) == 0
    assert "<article>" in output.read_text()
    (tmp_path / "raw.jsonl").write_text('{"text": "No labels."}')
    assert main(["errors", str(joint_archive), str(tmp_path / "raw.jsonl"), "-o", str(output)]) == 1
    assert "no labels" in capsys.readouterr().err
