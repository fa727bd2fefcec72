import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.corpora.marked import read_marked
from defext_allennlp.glossary.models import load_model
from tests.helpers import FIXTURES
from tools.bundling.train_gate import add_gate

TEXTS = list(read_marked(FIXTURES / "marked.jsonl"))
LAKES, ICE, WALK = (text.document for text in TEXTS)


@pytest.fixture(scope="module")
def gated(pointer_archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gated") / "model"
    assert main(["export", str(pointer_archive), str(folder), "--float32"]) == 0
    add_gate(folder, TEXTS, epochs=80)
    return folder


def sentences_read(model, document, monkeypatch):
    read, run_upper = set(), model._run_upper

    def spy(hidden, inputs):
        read.update(inputs.places[:, 0].tolist())
        return run_upper(hidden, inputs)

    monkeypatch.setattr(model, "_run_upper", spy)
    model.find_pairs([document])
    return read


@pytest.mark.parametrize(
    ("document", "skim", "wanted"),
    [(LAKES, True, {1}), (ICE, True, {0, 1, 2}), (WALK, True, set()), (LAKES, False, {0, 1})],
)
def test_the_upper_layers_read_only_what_defines(gated, document, skim, wanted, monkeypatch):
    assert sentences_read(load_model(gated, skim=skim), document, monkeypatch) == wanted


def test_a_pair_keeps_its_place_when_the_sentence_before_it_is_dropped(gated):
    [[pair]] = load_model(gated, skim=True).find_pairs([LAKES])
    found = [LAKES.text_of(span) for span in (pair.term, pair.definition)]
    assert found == ["tarn", "a small mountain lake"]
