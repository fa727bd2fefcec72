import json

import pytest

from defext_allennlp import Extractor, InputError
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.skimmer import Skimmer


@pytest.mark.parametrize(
    "text, read",
    [
        (
            "It is called so. We ate. We left. Ice is called ice.",
            ["It is called so.", "We left. Ice is called ice."],
        ),
        ("We ate. We met. It is called so. We left.", ["We met. It is called so."]),
        ("Ice\n\nWe met. It is called so. We left.", ["Ice\n\nWe met. It is called so."]),
        (
            "It is called:\n\n(a) ice;\n\n(b) snow. We left.",
            ["It is called:\n\n(a) ice;\n\n(b) snow."],
        ),
        ("We met. We left.", []),
        ("", []),
    ],
)
def test_runs_of_statements_are_read_with_their_headings_and_lists(tmp_path, text, read):
    (tmp_path / "s.json").write_text(json.dumps({"cut": 1, "weights": {"is called": 1}}))
    parts = Skimmer(tmp_path / "s.json").worth_reading(segment(text))
    assert [part.cropped().text for part in parts] == read


def test_skimming_keeps_a_lone_definition_and_can_be_turned_off(extractor, monkeypatch):
    text = "We met at noon and went home.\n\n" * 20 + "A kiln is an oven for firing clay."
    assert [entry.term for entry in extractor.extract(text)] == ["kiln"]
    monkeypatch.delattr(Skimmer, "worth_reading")
    assert Extractor.load(skim=False).extract(text)


def test_a_truncated_file_is_refused(tmp_path):
    (tmp_path / "s.json").write_text('{"cut"')
    with pytest.raises(InputError, match="not a whole exported model"):
        Skimmer(tmp_path / "s.json")
