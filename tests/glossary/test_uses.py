import json
from contextlib import closing

import pytest

from defext_allennlp import Entry
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import Use, Uses
from defext_allennlp.glossary.uses import Spool, TermIndex, with_uses
from tests.helpers import entry


@pytest.mark.parametrize(
    "names, text, expected",
    [
        (["galaxy"], "Galaxies, a galaxy’s arm, galactic", ["Galaxies", "galaxy"]),
        (["valves"], "one valve", ["valve"]),
        (["law of motion"], "laws of\nmotion, a law\n\nof motion", ["laws of\nmotion"]),
        (["red shift"], "a red-shift, red. Shift", ["red-shift"]),
        (["LED"], "LEDs led to an LED", ["LEDs", "LED"]),
        (["C++", "g"], "C, C++, G and g", ["C++", "g"]),
        (["star", "star map"], "a star map of stars", ["star map", "stars"]),
    ],
)
def test_names_are_found_in_their_forms(names, text, expected):
    index = TermIndex()
    for name in names:
        index.add(name, name)
    assert [text[start:end] for start, end, _ in index.find(text)] == expected


def counts(entries, text):
    return [own.uses.count for own in with_uses(entries, [Source("other", text)])]


def test_a_contracts_term_needs_its_capital_but_a_sentences_first_word_does_not():
    quoted = entry("Goods", context="“Goods” means wares.")
    opening = entry("Tarns", context="Tarns are small lakes.")
    assert counts([quoted, opening], "The Goods, other goods, and a tarn.") == [1, 1]


def test_singular_and_plural_terms_keep_their_own_uses():
    assert counts([entry("Service"), entry("Services")], "Services, Service, Services") == [1, 2]


def test_uses_lie_outside_the_definition_and_survive_json():
    tarn = entry("tarn", aliases=("pool",), source="a", term_span=(0, 4), definition_span=(6, 16))
    parts = [Source("a", "tarn: a big pool. "), Source("a", "pool " * 7, offset=18)]
    [counted] = with_uses([tarn], parts)
    assert counted.uses == Uses(7, tuple(Use("a", (n, n + 4)) for n in range(18, 43, 5)))
    assert Entry.from_json(json.loads(json.dumps(counted.to_json()))) == counted


def test_the_spool_gives_each_source_its_own_parts():
    with closing(Spool()) as spool:
        for name, text in ("a1", "b2", "b3", "c4"):
            spool.keep(Source(name, text))
        assert [source.text for source in spool.take("b")] == ["2", "3"]
        assert [source.text for source in spool] == ["4"]
