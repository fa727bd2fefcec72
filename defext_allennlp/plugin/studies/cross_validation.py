import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Optional

import numpy as np
from scipy.stats import t as student_t

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.corpora.folds import assign_folds
from defext_allennlp.plugin.studies.configs import Config, read_data, to_jsonl
from defext_allennlp.plugin.studies.figures import TITLES, score_documents
from defext_allennlp.plugin.studies.reports import Report, Table, describe, percent, spread
from defext_allennlp.plugin.studies.runs import Result, Run, Study

_PARTS = ("precision", "recall", "f1")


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
        _add_folds(report, results)
    if results and tested:
        averaged = _average(tested, results, config["model"].get("threshold", 0.5))
        with open_output(study.folder / "test_predictions.jsonl") as file:
            file.write(to_jsonl(averaged))
        if any(s.is_definition is not None for document in tested for s in document.sentences):
            _add_test(report, score_documents(tested, averaged)[0], len(results))
    return report


def fold_runs(
    config: Config, documents: list[Document], count: int, seed: int, tested: list[Document]
) -> list[Run]:
    """Each fold is scored once, and stops the training of the fold before it."""
    folds = assign_folds(documents, count, seed)
    if len(set(folds)) < count:
        raise InputError(f"There are too few separate documents for {count} folds.")
    lines = [to_jsonl([document]) for document in documents]
    extra = {"test": to_jsonl(tested)} if tested else {}
    runs = []
    for scored in range(count):
        held_out = {scored: "scored", (scored + 1) % count: "dev"}
        roles = [held_out.get(fold, "train") for fold in folds]
        data = {
            role: "".join(line for line, own in zip(lines, roles, strict=True) if own == role)
            for role in ("train", "dev", "scored")
        }
        runs.append(Run(f"fold-{scored}", config, data | extra))
    return runs


def _add_folds(report: Report, results: Sequence[Result]) -> None:
    figures = describe(results)
    rows = [["", "Precision", "Recall", "F1", "95% interval of the mean F1"]]
    for name, title in TITLES.items():
        if f1 := figures.get(f"{name}_f1"):
            f1["interval"] = _interval(f1)
            bounds = " to ".join(map(percent, f1["interval"] or ()))
            rows.append([title, *(spread(figures[f"{name}_{part}"]) for part in _PARTS), bounds])
            report.points[title] = f1["values"]
    report.summary |= {"figures": figures, "dev_figures": describe(results, "dev_figures")}
    report.tables.append(Table(f"Mean ± deviation over {len(results)} folds", rows))


def _interval(figure: dict[str, Any]) -> Optional[list[float]]:
    if (count := len(figure["values"])) < 2:
        return None
    reach = student_t.ppf(0.975, count - 1) * figure["deviation"] / count**0.5
    return [round(float(np.clip(figure["mean"] + side * reach, 0, 1)), 6) for side in (-1, 1)]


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
    row = [TITLES["sentence"], *(percent(figures[f"sentence_{part}"]) for part in _PARTS)]
    title = f"The test data, by the mean probability of {count} folds"
    report.tables.append(Table(title, [["", "Precision", "Recall", "F1"], row]))
