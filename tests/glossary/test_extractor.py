import subprocess
import sys
import textwrap
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from defext_allennlp import Extractor, InputError
from defext_allennlp.glossary.models import BUNDLED
from tests.helpers import RIVERS, ROOT

EXAMPLE = ROOT / "examples/pottery.md"
CASES = [
    (
        "“Tenant’s Share” means the part of the costs that the tenant pays.",
        [("Tenant’s Share", "the part of the costs that the tenant pays", (), "rule")],
    ),
    (
        "‘Competent authority’ (‘authority’) shall mean the body that a state appoints.",
        [("Competent authority", "the body that a state appoints", ("authority",), "rule")],
    ),
    ("The treaty was enforced by means of a blockade.", []),
    ("The soup is a bit cold tonight.", []),
    (
        "A light-emitting diode (LED) is a semiconductor that glows when current flows.",
        [
            (
                "light-emitting diode",
                "a semiconductor that glows when current flows",
                ("LED",),
                "model",
            )
        ],
    ),
    (
        "Ice breaks off the glacier's front. This is called calving.",
        [("calving", "Ice breaks off the glacier's front", (), "model")],
    ),
]


@pytest.mark.parametrize("text, expected", CASES)
@pytest.mark.parametrize("is_wrapped", [False, True])
def test_cases(extractor, text, expected, is_wrapped):
    if is_wrapped:
        text = textwrap.fill(text, len(text) // 3 + 5).replace("\n", "\r\n")
    entries = extractor.extract(text)
    assert [(e.term, e.definition, e.aliases, e.found_by) for e in entries] == expected
    for entry in entries:
        assert text[slice(*entry.definition_span)].split() == entry.definition.split()
        assert "".join(text[slice(*entry.term_span)].split()) == entry.term.replace(" ", "")


@pytest.mark.parametrize("text", ["", " \n", "…", "\0", "😀 " * 900, "a" * 5000])
def test_nothing_in_nothing(extractor, text):
    assert extractor.extract(text) == []


def test_a_file_gives_headings_and_a_lower_threshold_gives_more(extractor):
    entries = {entry.term.lower(): entry for entry in extractor.extract_file(EXAMPLE)}
    assert entries["kiln"].heading == "Drying and firing"
    assert entries["kiln"].context == "A kiln is an insulated oven in which pottery is fired."
    assert {"plasticity", "greenware", "vitrification", "firing fee"} <= entries.keys()
    threshold = min(entry.score for entry in entries.values()) + 0.001
    strict = Extractor.load(threshold=threshold).extract_file(EXAMPLE)
    assert strict and all(entry.score >= threshold for entry in strict)


def test_a_stream_is_read_as_it_is_needed(extractor):
    texts = iter([CASES[0][0], CASES[2][0]])
    assert next(extractor.extract_many(texts)) == extractor.extract(CASES[0][0])
    assert next(texts) == CASES[2][0]


def test_threads_may_share_an_extractor(extractor):
    texts = [text for text, _ in CASES] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(extractor.extract, texts)) == list(extractor.extract_many(texts))


def test_an_archive_works_as_the_model(archive):
    [entry] = Extractor.load(archive).extract(RIVERS)
    assert (entry.term, entry.definition) == ("meander", "a wide bend in a river")


def test_misuse_is_named(extractor):
    with pytest.raises(TypeError, match="takes a str"):
        extractor.extract(b"bytes")
    with pytest.raises(TypeError, match="several texts"):
        extractor.extract_many("one")
    with pytest.raises(InputError, match="from 0 to 1"):
        Extractor.load(threshold=50)
    with pytest.raises(InputError, match="no model at"):
        Extractor.load("nowhere")


def test_the_bundled_model_fits_a_wheel_of_95_mb_and_needs_no_torch():
    assert sum(len(zlib.compress(file.read_bytes(), 1)) for file in BUNDLED.iterdir()) < 93_000_000
    program = (
        "import sys; from defext_allennlp import Extractor; "
        "assert Extractor.load().extract('A kiln is an oven for firing clay.'); "
        "assert not {'torch', 'allennlp', 'spacy', 'transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
