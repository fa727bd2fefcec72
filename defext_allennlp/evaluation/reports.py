"""The summary of a study or a comparison as JSON, Markdown, LaTeX and a plot."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, Optional

from defext_allennlp.core.output import open_output
from defext_allennlp.evaluation.label_map import label_notes

PARTS = ("precision", "recall", "f1")

# A row may be named after one of the user's labels, and that stays text.
_MARKDOWN = re.compile(r"[\\|<\[*`]")
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "%_&#${}"}
    | {"±": r"$\pm$", "−": "$-$", "<": "$<$", ">": "$>$", "|": "$|$"}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}
)


@dataclass(frozen=True)
class Table:
    title: str
    # The first is the header.
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        header, *body = (f"| {' | '.join(map(_as_text, row))} |" for row in self.rows)
        return "\n".join([f"## {self.title}\n", header, "|---" * len(self.rows[0]) + "|", *body])

    def latex(self) -> str:
        """For the booktabs package."""
        header, *body = (" & ".join(map(_escaped, row)) + r" \\" for row in self.rows)
        columns = "l" + "r" * (len(self.rows[0]) - 1)
        opening = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}"]
        closing = [r"\end{tabular}", rf"\caption{{{_escaped(self.title)}}}", r"\end{table}"]
        return "\n".join(
            [*opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", *closing]
        )


@dataclass
class Report:
    summary: dict[str, Any]
    # The runs that failed.
    missing: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Each run's F1, by the row that it is plotted in.
    points: dict[str, list[float]] = field(default_factory=dict)
    axis_label: str = "F1"

    def markdown(self) -> str:
        failed = [f"Failed, and left out: {', '.join(self.missing)}."] * bool(self.missing)
        notes = map(_as_text, self.notes + failed)
        return "\n\n".join([*(table.markdown() for table in self.tables), *notes]) + "\n"

    def write(self, folder: Path) -> None:
        summary = self.summary | {"notes": self.notes, "failed": self.missing}
        texts = {
            "json": json.dumps(summary, indent=2) + "\n",
            "md": self.markdown(),
            "tex": "\n\n".join(table.latex() for table in self.tables) + "\n",
        }
        for extension, text in texts.items():
            with open_output(folder / f"summary.{extension}") as file:
                file.write(text)
        if self.points:
            self._plot(folder / "summary.png")

    def _plot(self, path: Path) -> None:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(6.4, 1.3 + 0.35 * len(self.points)), layout="constrained")
        axes = figure.subplots()
        for row, values in enumerate(self.points.values()):
            axes.plot([100 * v for v in values], [row] * len(values), "o", color="C0", alpha=0.5)
            axes.plot(100 * fmean(values), row, "|", color="black", markersize=16, mew=2)
        axes.set_yticks(range(len(self.points)), self.points)
        axes.set_ylim(len(self.points) - 0.5, -0.5)
        axes.set_xlabel(f"{self.axis_label}: each run, and the mean")
        axes.grid(axis="x", alpha=0.3)
        figure.savefig(path, dpi=150)


def describe(runs: Sequence[Mapping[str, float]]) -> dict[str, dict[str, Any]]:
    """Each figure's `mean`, sample `deviation` (`None` for one run) and `values`."""
    described = {}
    for name in dict.fromkeys(name for run in runs for name in run):
        values = [run[name] for run in runs if name in run]
        deviation = round(stdev(values), 6) if len(values) > 1 else None
        described[name] = {
            "mean": round(fmean(values), 6),
            "deviation": deviation,
            "values": values,
        }
    return described


def spread(figure: Mapping[str, Any]) -> str:
    deviation: Optional[float] = figure["deviation"]
    return percent(figure["mean"]) + ("" if deviation is None else f" ± {percent(deviation)}")


def percent(value: float, sign: str = "") -> str:
    return f"{100 * value:{sign}z.1f}".replace("-", "−")


def difference_cells(test: Mapping[str, float]) -> list[str]:
    """The difference, its interval and p."""
    difference, low, high = (percent(test[key], "+") for key in ("difference", "low", "high"))
    return [difference, f"{low} to {high}", f"{test['p']:.3f}"]


def notes_on(label_sets: Sequence[Mapping[str, list[str]]]) -> list[str]:
    """The `label_notes` that hold for some runs together."""
    gold, predicted, scored = (
        {label for own in label_sets for label in own[kind]}
        for kind in ("gold", "predicted", "scored")
    )
    return label_notes(gold=gold, predicted=predicted, scored=scored)


def _as_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def _escaped(text: str) -> str:
    return text.translate(_LATEX)
