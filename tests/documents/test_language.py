import pytest

from defext_allennlp.documents import language
from defext_allennlp.documents.language import keep_english
from defext_allennlp.documents.passages import split_passages

FRENCH = "Un four est un appareil qui sert à cuire la poterie."
ENGLISH = "Glaze is the coat of glass that potters brush on a pot before it is fired."


def kept(text):
    passages, code = keep_english(list(split_passages(text)))
    return [passage.text for passage in passages], code


@pytest.mark.parametrize(
    "text, code",
    [
        (FRENCH, "fr"),
        ("Töpferei\n\nEin Brennofen ist ein Ofen, in dem Keramik gebrannt wird.", "de"),
        ("Een oven is een toestel waarin aardewerk wordt gebakken.", "nl"),
        ("Un horno es un aparato que sirve para cocer la cerámica.", "es"),
        ("Печь — это устройство для обжига керамики.", "ru"),
        ("窯は陶器を焼くための炉である。", "ja"),
    ],
)
def test_another_language_is_left_out(text, code):
    assert kept(text) == ([], code)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A kiln is an oven for firing clay.",
        "Cognitive impairment",
        r"Let σ(α) = ξ(σα) + \frac{dx}{dt} \sum_{i} \alpha_i \cos \theta \leq \log n.",
        "for i in range(n): del tmp[i]; import os, sys; def foo(bar): return baz.qux;",
        "Quercus robur, Fagus sylvatica, Betula pendula, Alnus glutinosa, Salix alba.",
        "Jürgen Schäfer, Björn Müller, Käthe Weiß, Günther Köhler, Jörg Bäcker.",
        "- coq au vin\n- pommes frites\n- salade verte\n- tarte tatin\n- crème brûlée",
        "“Force majeure” means un événement imprévisible et irrésistible qui empêche une partie.",
    ],
)
def test_english_with_mathematics_code_lists_or_foreign_words_is_read(text):
    assert kept(text)[1] is None


def test_the_english_half_of_a_text_is_read():
    kiln = "A kiln is an oven for firing clay."
    assert kept("\n\n".join([FRENCH, ENGLISH, FRENCH] * 3 + [kiln])) == (
        [ENGLISH] * 3 + [kiln],
        "fr",
    )


def test_english_prose_does_not_wait_for_the_identifier(monkeypatch):
    monkeypatch.delattr(language, "_identifier")
    assert kept("\n\n".join([ENGLISH] * 5 + [FRENCH])) == ([ENGLISH] * 5 + [FRENCH], None)
