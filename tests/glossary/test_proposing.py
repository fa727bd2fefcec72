import pytest

from defext_allennlp.core.document import Span
from defext_allennlp.core.pairs import Pair
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposing import Proposer
from defext_allennlp.inference.pair_finder import PairFinder


class Finder(PairFinder):
    """Finds what it is told to."""

    def __init__(self, phrases):
        self._phrases = phrases

    def read_windows(self, windows):
        def span(text, words):
            return Span("", text.index(words), text.index(words) + len(words))

        return [
            [
                Pair(span(w.document.text, term), span(w.document.text, definition), score=0.95)
                for term, definition in self._phrases
            ]
            for w in windows
        ]


def proposed(text, *phrases):
    passage = segment(text)
    [found] = Proposer(Finder(phrases)).propose([passage])
    return [tuple(map(passage.text_of, (p.term, p.definition, *p.aliases))) for p in found]


@pytest.mark.parametrize(
    "name, headword",
    [("An adit", "adit"), ("A sump", "sump"), ("the “lode”", "lode"), ("A Shares", "A Shares")],
)
def test_a_term_loses_its_article_and_quotation_marks(name, headword):
    assert proposed(f"{name}: a thing.", (name, "a thing")) == [(headword, "a thing")]


def test_a_sure_formula_keeps_the_exclusion_that_the_model_cuts_off():
    text = "“Ore” means mined rock. It does not include spoil."
    assert proposed(text, ("Ore", "mined rock")) == [("Ore", text[12:-1])]


def test_a_weak_formula_lends_its_names_to_the_models_definition():
    text = "In this part, the terms mine and mining mean digging, as above."
    assert proposed(text, ("mining", "digging")) == [("mine", "digging", "mining")]


def test_only_a_formula_that_beats_the_model_finds_a_term_alone():
    assert proposed("“Ore” means mined rock.") == [("Ore", "mined rock")]
    assert proposed("They shout “stop” if it floods. A shaft is “wet” if it floods.") == []


def test_a_denial_is_dropped_whoever_proposes_it():
    assert proposed("“Ore” does not mean spoil.", ("Ore", "spoil")) == []
