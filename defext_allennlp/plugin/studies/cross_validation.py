import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Optional

import numpy as np

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.corpora.folds import assign_folds
from defext_allennlp.evaluation.figures import TITLES, flatten, measure
from defext_allennlp.evaluation.predictions import FILE_NAME, Predictions, join
from defext_allennlp.evaluation.reports import PARTS, Report, Table, percent
from defext_allennlp.plugin.studies.configs import Config, read_data, to_jsonl
from defext_allennlp.plugin.studies.runs import Result, Run, Study
from defext_allennlp.plugin.studies.summaries import add_runs


def cross_validate(
    study: Study, config: Config, *, data: Optional[str], folds: int, seed: int, test: Optional[str]
) -> Report:
    # These two corpora have no split but their folds.
    data = data or re.sub(r"^(wcl|w00):.*", r"\1:all", str(config["train_data_path"]))
    tested = read_data(config, test) if test else []
    runs = fold_runs(config, read_data(config, data), folds, seed, tested)
    done = study.complete(runs)
    report = Report({"data": data, "folds": folds, "seed": seed}, [])
    report.missing = [run.name for run in runs if run.name not in done]
    if results := list(done.values()):
        add_runs(report, results, "folds")
    files = [study.work(run) / FILE_NAME for run in runs]
    if not report.missing and all(file.exists() for file in files):
        join(map(Predictions.read, files)).write(study.folder / FILE_NAME)
    if results and tested:
        averaged = _average(tested, results, config["model"].get("threshold", 0.5))
        with open_output(study.folder / "test_predictions.jsonl") as file:
            file.write(to_jsonl(averaged))
        if any(s.is_definition is not None for document in tested for s in document.sentences):
            _add_test(report, flatten(measure(tested, averaged)), len(results))
    return report


def fold_runs(
    config: Config, documents: list[Document], count: int, seed: int, tested: list[Document]
) -> list[Run]:
    """
    Each fold is scored once. If the config has validation data, the next fold takes its place.
    All other folds are trained on.
    """
    folds = assign_folds(documents, count, seed)
    if len(set(folds)) < count:
        raise InputError(f"There are too few separate documents for {count} folds.")
    lines = [to_jsonl([document]) for document in documents]
    extra = {"test": to_jsonl(tested)} if tested else {}
    runs = []
    for scored in range(count):
        held_out = {scored: "scored"}
        if config.get("validation_data_path"):
            held_out[(scored + 1) % count] = "dev"
        roles = [held_out.get(fold, "train") for fold in folds]
        data = {
            role: "".join(line for line, own in zip(lines, roles, strict=True) if own == role)
            for role in ("train", *held_out.values())
        }
        runs.append(Run(f"fold-{scored}", config, data | extra))
    return runs


def _average(
    documents: Sequence[Document], results: Sequence[Result], threshold: float
) -> list[Document]:
    means = iter(np.mean([result["test_probabilities"] for result in results], axis=0).tolist())
    return [
        replace(
            document.unlabelled(),
            sentences=tuple(
                replace(sentence, is_definition=mean >= threshold, probability=mean)
                for sentence, mean in zip(document.sentences, means, strict=False)
            ),
        )
        for document in documents
    ]


def _add_test(report: Report, figures: dict[str, float], count: int) -> None:
    report.summary["test_figures"] = figures
    row = [TITLES["sentence"], *(percent(figures[f"sentence_{part}"]) for part in PARTS)]
    title = f"The test data, by the mean probability of {count} folds"
    report.tables.append(Table(title, [["", "Precision", "Recall", "F1"], row]))
