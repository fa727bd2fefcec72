import json

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model, load_archive

from defext_allennlp.core.records import to_record
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.inference.windows import split_windows
from tests.helpers import FIXTURES, ROOT, assert_same_records, marked

LOSSES = {
    "sentence_classifier": "sentence_loss",
    "dependency_path": "dependency_path_loss",
    "direct_consistency": "direct_consistency_loss",
    "indirect_consistency": "indirect_consistency_loss",
    "global_consistency": "global_consistency_loss",
    "relation_scorer": "relation_loss",
}
PASSAGES = {
    "no pair": marked("It rained all day."),
    "term only": marked("Meet the [Term|tor]."),
    "definition only": marked("[Definition|Hill]"),
    "nothing but the pair": marked("[Term|Tor] [Definition|hill]"),
    "several pairs": marked("A [Term|a] is [Definition|b c], and [Term|d] is [Definition|e]."),
    "two sentences": marked(
        "See the [Term|tor]. It is [Definition|a hill].", [("Direct-Defines", 1, 0)]
    ),
    "not labelled": segment("Nobody has said."),
}


def configure(folder, settings=""):
    path = folder / "config.jsonnet"
    base = f"(import '{FIXTURES}/configs/joint.jsonnet') {{ relation_scorer: {{ weight: 2 }} }}"
    path.write_text(f"{base} {{ {settings} }}")
    return Params.from_file(path)


@pytest.fixture(scope="module")
def instances(tmp_path_factory):
    reader = DatasetReader.from_params(
        configure(tmp_path_factory.mktemp("config"))["dataset_reader"]
    )
    parsed = reader.parse(list(PASSAGES.values()), cached=False)
    made = [reader.text_to_instance(next(split_windows(document, 3))) for document in parsed]
    for instance in made:
        reader.apply_token_indexers(instance)
    return dict(zip(PASSAGES, made, strict=True))


@pytest.fixture
def build(instances, tmp_path):
    def model(settings=""):
        torch.manual_seed(0)
        vocab = Vocabulary.from_instances(instances.values())
        return Model.from_params(configure(tmp_path, settings)["model"], vocab=vocab)

    return model


def run(model, *instances):
    batch = Batch(instances)
    batch.index_instances(model.vocab)
    return model(**batch.as_tensor_dict())


@pytest.mark.parametrize("name", PASSAGES)
def test_every_parameter_gets_a_finite_gradient(build, instances, name):
    model = build().train()
    loss = run(model, instances[name])["loss"]
    loss.backward()
    assert loss.isfinite()
    assert (loss == 0) == (name == "not labelled")
    assert all(p.grad.isfinite().all() for p in model.parameters() if p.requires_grad)


def test_padding_and_neighbours_change_no_loss_and_no_prediction(build, instances):
    model = build().eval()
    labelled = [instances[name] for name in PASSAGES if name != "not labelled"]
    together, together_figures = run(model, *labelled)["prediction"], model.get_metrics(reset=True)
    alone = [run(model, instance)["prediction"][0] for instance in labelled]
    assert model.get_metrics(reset=True) == pytest.approx(together_figures, abs=1e-4)
    assert_same_records(list(map(to_record, together)), list(map(to_record, alone)))
    assert any(document.spans for document in alone)


def test_the_loss_is_the_weighted_sum_of_its_logged_parts(build, instances):
    parts = [part for part in LOSSES if part != "relation_scorer"]
    model = build(", ".join(f"{part}+: {{ weight: {n + 3} }}" for n, part in enumerate(parts)))
    loss, logged = run(model, *instances.values())["loss"], model.get_metrics()
    assert all(value > 0 for value in logged.values())
    weighted = sum((n + 3) * logged[LOSSES[part]] for n, part in enumerate(parts))
    assert loss.item() == pytest.approx(
        logged["tagging_loss"] + 2 * logged["relation_loss"] + weighted
    )


@pytest.mark.parametrize(
    "parts", [*([part] for part in LOSSES), ["gcn"], [*LOSSES, "gcn", "encoder"]]
)
def test_parts_can_be_switched_off(build, instances, parts):
    model = build(", ".join(f"{part}: null" for part in parts)).eval()
    assert run(model, *instances.values())["loss"].isfinite()
    logged = {name for name in model.get_metrics() if name.endswith("_loss")}
    assert logged == {"tagging_loss"} | {name for part, name in LOSSES.items() if part not in parts}
    assert not any(
        part in name.split(".") for name, _ in model.named_parameters() for part in parts
    )


@pytest.mark.parametrize("joint", ["true", "false"])
def test_only_joint_decoding_holds_the_spans_to_the_threshold(build, instances, joint):
    def spans(threshold):
        model = build(f"threshold: {threshold}, model+: {{ joint_decoding: {joint} }}").eval()
        return [document.spans for document in run(model, *instances.values())["prediction"]]

    assert (spans(0) != spans(1)) == (joint == "true")


def test_a_gcn_without_a_parser_says_so(build, instances):
    instance = instances["no pair"].duplicate()
    del instance.fields["heads"]
    with pytest.raises(ConfigurationError, match="needs a 'parser'"):
        run(build(), instance)


def test_a_trained_model_has_learned_and_scores_the_same_from_its_archive(archive):
    recorded = json.loads((archive.parent / "metrics.json").read_text())
    loaded = load_archive(archive)
    run(loaded.model.eval(), *loaded.validation_dataset_reader.read("fixtures/deft"))
    for name, value in loaded.model.get_metrics(reset=True).items():
        assert value == pytest.approx(recorded[f"best_validation_{name}"], abs=1e-4)
    assert recorded["best_validation_span_f1"] == recorded["best_validation_sentence_f1"] == 1


def test_a_model_without_syntax_has_no_parser(tmp_path):
    syntax = "gcn: null, dependency_path: null, pos_dim: null, dependency_dim: null"
    assert configure(tmp_path, syntax)["dataset_reader"]["parser"] is None


@pytest.mark.parametrize(
    "name, data", [("wcl", "wcl"), ("w00", "w00"), ("own_data", "records.jsonl")]
)
def test_the_leaf_configs_train(train, tmp_path, name, data):
    (config := tmp_path / "config.jsonnet").write_text(f"""
        (import '{ROOT}/training_config/{name}.jsonnet') {{
          train_data_path: 'fixtures/{data}', validation_data_path: 'fixtures/{data}',
          word_vectors: 'fixtures/vectors.txt', word_vector_dim: 4, epochs: 1,
        }}""")
    assert "Definition" in load_archive(train(config, tmp_path / "run")).model.labels
