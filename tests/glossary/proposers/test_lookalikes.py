import re

import pytest

from defext_allennlp.core.document import Span
from defext_allennlp.core.labels import DEFINITION, TERM
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.lookalikes import defines_nothing
from defext_allennlp.glossary.proposers.proposal import MODEL, Proposal


def is_dropped(marked):
    """The term is in <angles>, and the definition in {braces}."""

    def plain(text):
        return re.sub("[<>{}]", "", text)

    term, definition = (
        Span(label, *(len(plain(marked[: marked.index(mark)])) for mark in marks))
        for label, marks in ((TERM, "<>"), (DEFINITION, "{}"))
    )
    return defines_nothing(segment(plain(marked)), Proposal(term, definition, (), 0.9, MODEL))


@pytest.mark.parametrize(
    "text",
    [
        "“<Rent>” does not mean {a deposit}.",
        "“<Rent>” {does not mean a deposit}.",
        "“<Rent>” shall not {include a deposit}.",
        "“<Rent>” doesn’t refer to {a deposit}.",
        "“<Rent>” never means {a deposit}.",
        "“<Rent>” cannot mean {a deposit}.",
        "“<Rent>”, in this clause, is not to be read as including {a deposit}.",
        "<Rent> is not {a deposit}.",
        "Neither “<Rent>” nor “Fee” means {a deposit}.",
        "{A deposit} is not called <rent>.",
    ],
)
def test_a_denial(text):
    assert is_dropped(text)


@pytest.mark.parametrize(
    "text",
    [
        "The Council chooses the <place> and means {of the ballot}.",
        "The Council chooses the <place and means> of {the ballot}.",
        "<Postal> means {may be used for the ballot}.",
        "<Postal means> may be {used for the ballot}.",
        "<Votes> sent by other means {count as spoilt}.",
        "<Payment> by electronic means {costs nothing}.",
    ],
)
def test_means_as_a_noun(text):
    assert is_dropped(text)


@pytest.mark.parametrize(
    "text",
    [
        "In rule 4, for “<warden>” substitute “{ranger}”.",
        "In rule 4, for “{warden}” there is substituted “<ranger>”.",
        "In rule 4, after “<dog>” insert “{or cat}”.",
        "In rule 4, “<or cat>” is {repealed}.",
        "Rule 4 is amended by striking “<warden>” and inserting “{ranger}”.",
        "In rule 4, replace “<warden>” with “{ranger}”.",
        "In rule 4, omit “‘<warden>’ means {a keeper}”.",
        "In rule 4, for “‘<warden>’ means {a keeper}” substitute “none”.",
    ],
)
def test_the_words_of_an_amendment(text):
    assert is_dropped(text)


@pytest.mark.parametrize(
    "text",
    [
        "<drain()>\n\n{Empty the tank}.",
        "<tank.fill>(litres, slowly=True) → bool\n\n{Add water}.",
    ],
)
def test_a_signature_above_what_the_function_does(text):
    assert is_dropped(text)


@pytest.mark.parametrize(
    "text",
    [
        "“<Rent>” means {the yearly sum, and does not include a deposit}.",
        "“<Rent>” does not mean a deposit, but {the yearly sum}.",
        "“<Rent>” (whether or not paid) means {the yearly sum}.",
        "“<Rent>” {includes, but is not limited to, the yearly sum}.",
        "<Sluice> (noun)\n\n{A gate that holds back water}.",
        "A function’s <arity(f)> is {the number of its arguments}.",
        "An <insulator> {does not conduct}.",
        "“<Electronic means>” means {email}.",
        "<Electronic means> means {email}.",
        "“<Means of transport>” means {a ship or a train}.",
        "<Sample means> are {the averages of samples}.",
        "A <ferry> is {a means of crossing water}.",
        "“<Deliver>” means {to hand over by any means}.",
        "“<Spring>” means {May}.",
        "In rule 4, insert— “‘<warden>’ means {a keeper};”.",
        "To <redact> is {to remove words from a record}.",
        "Pressing “Insert” starts <overtype>, {a mode in which new letters replace old ones}.",
        "To delete “x”, use the <backspace>, {the key that rubs out a letter}.",
    ],
)
def test_real_definitions_stay(text):
    assert not is_dropped(text)
