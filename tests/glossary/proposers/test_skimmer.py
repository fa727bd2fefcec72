import json

import pytest

from defext_allennlp import Extractor, InputError
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.models import load_model
from defext_allennlp.glossary.proposers.skimmer import Skimmer

TEXT = "We met. Osmosis is the flow of water through a skin. It is called so here. We went home."


@pytest.fixture
def skimmer(tmp_path):
    (tmp_path / "s.json").write_text(json.dumps({"cut": 1, "weights": {"is called": 1}}))
    return Skimmer(tmp_path / "s.json")


@pytest.mark.parametrize("copies, read", [(1, [True] * 4), (25, [False, True, True, False])])
def test_only_a_long_text_is_skimmed_and_an_antecedent_is_kept(skimmer, copies, read):
    passages = [segment(TEXT)] * copies + [segment("Good night.")]
    first, *_, last = skimmer.predict(load_model(), passages)
    assert [sentence.probability > 0 for sentence in first.sentences] == read
    assert "Osmosis" in map(first.text_of, first.spans)
    assert (len(last.sentences), last.spans) == (1, ())


def test_skimming_keeps_a_lone_definition_and_can_be_turned_off(monkeypatch):
    text = "We met at noon and went home.\n\n" * 150 + "A kiln is an oven for firing clay."
    assert [entry.term for entry in Extractor.load().extract(text)] == ["kiln"]
    monkeypatch.delattr(Skimmer, "predict")
    assert Extractor.load(skim=False).extract(text)


def test_a_truncated_file_is_refused(tmp_path):
    (tmp_path / "s.json").write_text('{"cut"')
    with pytest.raises(InputError, match="not a whole exported model"):
        Skimmer(tmp_path / "s.json")
