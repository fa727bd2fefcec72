import json
from dataclasses import replace

import pytest
import torch
from allennlp.data import Batch
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.training.util import evaluate

from defext_allennlp import Extractor, InputError
from defext_allennlp.apps.commands.main import main
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.marked import from_marked_record, read_marked
from defext_allennlp.glossary.models import load_model
from defext_allennlp.plugin.archives import load_predictor, open_archive
from defext_allennlp.plugin.dataset_readers.marked_reader import MarkedReader
from defext_allennlp.plugin.modules.span_pointer import SpanPointer
from tests.helpers import FIXTURES, assert_same_records, links_of

DATA = FIXTURES / "marked.jsonl"
LAKES, ICE, WALK = (marked.document for marked in read_marked(DATA))


def test_it_learns_terms_aliases_and_importance(pointer_archive):
    extractor = Extractor.load(pointer_archive)
    [tarn], [calving], none = (extractor.extract(own.text) for own in (LAKES, ICE, WALK))
    assert (tarn.term, tarn.aliases) == ("tarn", ("corrie loch",))
    assert tarn.definition == "a small mountain lake"
    assert (calving.term, calving.definition) == ("calving", "Ice breaks off. It floats away")
    assert calving.importance < 0.5 < tarn.importance
    assert none == []


def test_it_predicts_documents_with_their_own_sentences(pointer_archive):
    [predicted] = load_predictor(pointer_archive).predict_documents([ICE])
    assert [s.tokens for s in predicted.sentences] == [s.tokens for s in ICE.sentences]
    assert links_of(predicted) == {
        ("Ice breaks off.", "Direct-Defines", "calving"),
        ("It floats away", "fragment", "Ice breaks off."),
    }


def test_the_predictor_takes_lines_and_instances(pointer_archive):
    predictor = load_predictor(pointer_archive)
    records = predictor.predict_batch_json([{"text": LAKES.text}, {"text": WALK.text}, {}])
    assert [record.get("is_definition") for record in records] == [True, False, None]
    first = next(predictor._dataset_reader.read(DATA))
    assert predictor.predict_instance(first)["tags"] == records[0]["tags"]


def test_evaluation_counts_a_wrong_definition_as_named_but_not_usable(pointer_archive, tmp_path):
    records = list(map(json.loads, DATA.read_text().splitlines()))
    records[0]["pairs"][0]["definition"] = [0, 17]
    (tmp_path / "other.jsonl").write_text("\n".join(map(json.dumps, records)))
    archive = open_archive(pointer_archive)
    instances = list(archive.dataset_reader.read(tmp_path / "other.jsonl"))
    metrics = evaluate(archive.model, SimpleDataLoader(instances, 3, vocab=archive.model.vocab))
    assert (metrics["usable_f1"], metrics["named_f1"]) == (0.5, 1)


def test_text_without_definitions_can_be_predicted_but_not_learned_from(pointer_archive, tmp_path):
    (path := tmp_path / "walk.jsonl").write_text(json.dumps({"text": WALK.text, "pairs": []}))
    with pytest.raises(InputError, match="has no definitions"):
        list(open_archive(pointer_archive).dataset_reader.read(path))
    assert len(list(load_predictor(pointer_archive)._dataset_reader.read(path))) == 1


def test_the_export_agrees_with_the_archive_and_reads_emphasis(pointer_archive, export):
    documents = [LAKES, ICE, WALK, replace(LAKES, emphasis=())]
    archive, exported = load_model(pointer_archive), load_model(export)
    first, second = (
        list(map(to_record, m.predict_documents(documents))) for m in (archive, exported)
    )
    assert_same_records(first, second)
    bold, *_, plain = exported.find_pairs(documents)
    assert bold[0].score != plain[0].score


def test_the_pointer_spreads_its_probability_over_spans_that_run_forwards():
    torch.manual_seed(0)
    places = torch.tensor([[0, 0], [0, 0], [1, 0], [2, 1], [2, 1]])
    chances = SpanPointer(8)(torch.randn(5, 8), places, torch.tensor([[0, 1], [3, 3]])).exp()
    assert chances.sum(dim=(1, 2)).tolist() == pytest.approx([1, 1])
    assert not chances.tril(diagonal=-1).any()


@pytest.fixture(scope="module")
def export(pointer_archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "model"
    assert main(["export", str(pointer_archive), str(folder), "--float32"]) == 0
    return folder


def test_imitation_costs_only_a_model_that_differs_from_its_teacher(
    pointer_archive, export, tiny_encoder
):
    model = open_archive(pointer_archive).model.eval()
    batch = Batch(list(MarkedReader(str(tiny_encoder), str(export)).read(DATA))).as_tensor_dict()

    def cost():
        return (model(**batch)["loss"] - model(**batch | {"teacher_vectors": None})["loss"]).item()

    assert cost() == pytest.approx(0, abs=1e-3)
    model.layers[-1].output.LayerNorm.bias.data += 0.5
    assert cost() > 1


def test_without_marks_every_defined_term_is_a_key_term():
    record = {"text": "A tarn is a lake.", "pairs": [{"term": [2, 6], "definition": [10, 16]}]}
    assert [span.place for span in from_marked_record(record).key_terms] == [(2, 6)]
    assert from_marked_record(record | {"key_terms": []}).key_terms == ()
