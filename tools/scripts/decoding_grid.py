"""Show how a model's figures move with `threshold` and each `label_bonus`. Run it on dev data."""

import argparse
import json

import torch
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import load_archive

import defext_allennlp.plugin  # noqa: F401
from defext_allennlp.plugin.metrics.evaluation import Evaluation
from defext_allennlp.plugin.modules.layout import Layout

THRESHOLDS = (0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55)
BONUSES = (0.5, 1, 2, 3)
FIGURES = ("span_f1", "token_f1", "_token_all_f1", "sentence_f1")


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive")
    parser.add_argument("data")
    parser.add_argument("--labels", nargs="*", default=[], help="the labels to try bonuses for")
    parser.add_argument("--overrides", default="", help="as for allennlp evaluate")
    options = parser.parse_args()

    archive = load_archive(options.archive, overrides=options.overrides)
    model = archive.model.eval()
    instances = archive.validation_dataset_reader.read(options.data)
    scored = []
    for batch in SimpleDataLoader(
        sorted(instances, key=lambda instance: len(instance["tokens"])), 16, vocab=model.vocab
    ):
        layout = Layout(batch["sentence_lengths"])
        scores = model.score(batch["tokens"], layout, batch.get("heads"))
        scored.append((scores, layout, batch["window"]))

    threshold, bonus = model.threshold, model.label_bonus
    grid = [(other, bonus) for other in THRESHOLDS]
    grid += [(threshold, bonus | {label: size}) for label in options.labels for size in BONUSES]
    print(*FIGURES, "threshold", "label_bonus", sep="\t")
    for model.threshold, model.label_bonus in grid:
        evaluation = Evaluation(model.scored_labels, with_relations=False)
        for scores, layout, windows in scored:
            passages = [window.passage for window in windows]
            evaluation.judge_predictions(windows, model.decode(scores, layout, passages))
        figures = evaluation.get_metrics(reset=True)
        row = [f"{figures[name]:.3f}" for name in FIGURES]
        print(*row, model.threshold, json.dumps(model.label_bonus), sep="\t", flush=True)


if __name__ == "__main__":
    main()
