from dataclasses import replace

import pytest
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.training.metrics import Metric

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.splits import read_documents
from defext_allennlp.evaluation.label_map import relabel
from defext_allennlp.inference.linking import definition_pairs
from defext_allennlp.inference.windows import split_windows
from defext_allennlp.plugin.metrics.evaluation import Evaluation
from defext_allennlp.plugin.studies.configs import to_jsonl
from tests.helpers import marked

LABELS = ["Term", "Definition", "Qualifier"]
GOLD = marked("A [Term|tor] is [Definition|a bare peak]. Birds nest there. We left.")
PREDICTED = marked(
    "A [Term|tor] is a [Definition|bare peak]. [Definition|Birds] nest there. We left."
)


def measure(name, predicted=PREDICTED, gold=GOLD, **options):
    metric = Metric.by_name(name)(**options)
    metric([predicted], [gold])
    figures = metric.get_metric(reset=True)
    assert not any(metric.get_metric().values())
    return figures


def test_spans():
    figures = measure("definition_span_f1", labels=LABELS)
    assert (figures["span_precision"], figures["span_recall"]) == (1 / 3, 1 / 2)
    assert figures["span_f1"] == pytest.approx(0.4)
    assert [figures[f"_span_{label}_f1"] for label in LABELS] == [1, 0, 0]


def test_overlapping_spans():
    figures = measure("definition_span_overlap_f1", labels=LABELS)
    assert (figures["span_overlap_precision"], figures["span_overlap_recall"]) == (2 / 3, 1)
    assert [figures[f"_span_overlap_{label}_f1"] for label in LABELS] == [1, 2 / 3, 0]


def test_tokens():
    figures = measure("definition_token_f1", labels=LABELS)
    total = 1 + 2 / 3  # B-Term and I-Definition. The other tags score 0.
    assert figures["token_f1"] == pytest.approx(total / 4)
    assert figures["_token_all_f1"] == pytest.approx(total / 6)
    assert figures["_token_all_with_O_f1"] == pytest.approx((total + 9 / 10) / 7)


def test_sentences():
    assert list(measure("definition_sentence_f1").values()) == [1 / 2, 1, 2 / 3]


def test_what_is_not_labelled_is_not_scored():
    unlabelled = tuple(replace(s, is_definition=None) for s in GOLD.sentences)
    metrics = [
        Metric.by_name("definition_span_f1")(LABELS),
        Metric.by_name("definition_sentence_f1")(),
    ]
    for metric in metrics:
        metric([PREDICTED, GOLD], [replace(GOLD, spans=None, sentences=unlabelled), GOLD])
        assert next(iter(metric.get_metric().values())) == 1


def test_a_gold_pair_matches_one_overlapping_pair_at_most():
    halves = marked("A [Term|tor] is [Definition|a] [Definition|bare peak].")
    figures = measure("definition_pair_f1", definition_pairs(halves), definition_pairs(GOLD))
    assert figures["pair_f1"] == 0
    assert (figures["pair_overlap_precision"], figures["pair_overlap_recall"]) == (1 / 2, 1)


def test_relations():
    text = "[Term|Tor] or [Alias-Term|crag] is [Definition|a peak]."
    gold = marked(text, [("AKA", 1, 0), ("Direct-Defines", 2, 0)])
    figures = measure("definition_relation_f1", marked(text, [("AKA", 1, 0)]), gold)
    assert list(figures.values()) == [1, 1 / 2, 2 / 3]


@pytest.mark.parametrize("size, recall", [(1, 1 / 2), (3, 1)])
def test_a_pair_out_of_a_windows_reach_is_missed(size, recall):
    gold = marked(
        "A [Term|tor] is [Definition|a peak]. Look. See the [Term|col]. It is [Definition|a gap].",
        [("Direct-Defines", 1, 0), ("Direct-Defines", 3, 2)],
    )
    evaluation, windows = Evaluation(LABELS, with_relations=True), list(split_windows(gold, size))
    evaluation.judge_predictions(windows, [window.passage for window in windows])
    figures = evaluation.get_metrics(reset=True)
    assert (figures["span_f1"], figures["pair_precision"], figures["pair_recall"]) == (1, 1, recall)


def test_allennlp_evaluate_names_other_labels_and_takes_a_map(joint_archive, tmp_path, caplog):
    def evaluate(corpus_names, label_map):
        documents = [relabel(d, corpus_names) for d in read_documents("fixtures/deft", "deft")]
        (tmp_path / "other.jsonl").write_text(to_jsonl(documents))
        caplog.clear()
        overrides = {"validation_dataset_reader.label_map": label_map}
        return evaluate_from_archive(
            joint_archive, str(tmp_path / "other.jsonl"), cmd_overrides=overrides
        )

    assert evaluate({"Term": "Concept"}, {})["span_f1"] < 1
    assert "Concept spans, which are not in 'labels'" in caplog.text
    assert "never in the gold, so all wrong: Term." in caplog.text
    assert evaluate({"Term": "Concept"}, {"Concept": "Term"})["span_f1"] == 1
    assert "label_map" not in caplog.text

    # The predictions are mapped too, and a label that is gone leaves the macro average.
    merged = evaluate({"Alias-Term": "Term"}, {"Alias-Term": "Term", "Qualifier": None})
    assert merged["span_f1"] == 1
    assert not {"_span_Alias-Term_f1", "_span_Qualifier_f1"} & set(merged)
    with pytest.raises(InputError, match="the model's labels are Term"):
        evaluate({}, {"Term": "Concept"})


def test_a_label_that_the_model_never_gives_is_named(caplog):
    evaluation = Evaluation(LABELS, with_relations=False)
    gold = marked("[Qualifier|In Devon], a [Term|tor] is [Definition|a peak].")
    predicted = marked("In Devon, a [Term|tor] is [Definition|a peak].")
    evaluation.judge_predictions(list(split_windows(gold, 1)), [predicted])
    assert evaluation.get_metrics(reset=True)["span_recall"] == 2 / 3
    assert "never predicted, so all misses: Qualifier." in caplog.text
