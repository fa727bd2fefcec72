import pytest

from defext_allennlp.glossary.term_key import term_key


@pytest.mark.parametrize(
    "names",
    [
        "Kiln, the kilns, a kiln",
        "galaxy, Galaxies",
        "nucleus, nuclei",
        "valve, valves",
        "hypothesis, hypotheses",
        "qubit, qubits",
        "law of motion, Laws of Motion",
        "black-hole, black hole",
        "Ohm’s law, Ohm's law",
        "LED, LEDs",
        "Business Day, BUSINESS DAYS",
    ],
)
def test_spellings_of_one_term(names):
    assert len(set(map(term_key, names.split(", ")))) == 1


@pytest.mark.parametrize(
    "names",
    [
        "C, C++, c",
        "mW, MW",
        "m, ms, Ms",
        "aid, AIDS, AID",
        "A Shares, Shares",
        "A-frame, frame",
        "base, basis",
        "new, news",
        "learn, learning",
        "arm race, arms race",
    ],
)
def test_different_terms(names):
    assert len(set(map(term_key, names.split(", ")))) == len(names.split(", "))
