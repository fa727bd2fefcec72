"""The table for runs of one model: its folds, or its seeds."""

from collections.abc import Sequence
from typing import Any, Optional

import numpy as np
from scipy.stats import t as student_t

from defext_allennlp.evaluation.figures import TITLES, title_of
from defext_allennlp.evaluation.reports import (
    PARTS,
    Report,
    Table,
    describe,
    notes_on,
    percent,
    spread,
)
from defext_allennlp.plugin.studies.runs import Result


def add_runs(report: Report, results: Sequence[Result], noun: str) -> None:
    figures = describe([result["figures"] for result in results])
    rows = [["", "Precision", "Recall", "F1", "95% interval of the mean F1"]]
    for name in [key.removesuffix("_f1") for key in figures if key.endswith("_f1")]:
        f1 = figures[f"{name}_f1"]
        f1["interval"] = _interval(f1)
        count = len(f1["values"])
        title = title_of(name) + (f" (in {count} of the {noun})" if count < len(results) else "")
        bounds = " to ".join(map(percent, f1["interval"] or ()))
        rows.append([title, *(spread(figures[f"{name}_{part}"]) for part in PARTS), bounds])
        if name in TITLES:
            report.points[title] = f1["values"]
    dev_figures = describe([result.get("dev_figures", {}) for result in results])
    report.summary |= {"figures": figures, "dev_figures": dev_figures}
    title = f"Mean ± deviation over {len(results)} {noun}" if len(results) > 1 else "One run"
    report.tables.append(Table(title, rows))
    report.notes += notes_on([result["labels"] for result in results if "labels" in result])


def _interval(figure: dict[str, Any]) -> Optional[list[float]]:
    if (count := len(figure["values"])) < 2:
        return None
    reach = student_t.ppf(0.975, count - 1) * figure["deviation"] / count**0.5
    return [round(float(np.clip(figure["mean"] + side * reach, 0, 1)), 6) for side in (-1, 1)]
