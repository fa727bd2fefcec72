"""A study's summary as JSON, Markdown, LaTeX and a plot."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, Optional

from defext_allennlp.core.output import open_output
from defext_allennlp.plugin.studies.runs import Result

_LATEX = {"±": r"$\pm$", "−": "$-$", "%": r"\%", "_": r"\_", "&": r"\&", "<": "$<$"}


@dataclass(frozen=True)
class Table:
    title: str
    # The first is the header.
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        header, *body = (f"| {' | '.join(row)} |" for row in self.rows)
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
    missing: list[str]
    tables: list[Table] = field(default_factory=list)
    # Each run's F1, by the row that it is plotted in.
    points: dict[str, list[float]] = field(default_factory=dict)
    axis_label: str = "F1"

    def markdown(self) -> str:
        note = [f"Failed, and left out: {', '.join(self.missing)}."] * bool(self.missing)
        return "\n\n".join([table.markdown() for table in self.tables] + note) + "\n"

    def write(self, folder: Path) -> None:
        texts = {
            "json": json.dumps(self.summary | {"failed": self.missing}, indent=2) + "\n",
            "md": self.markdown(),
            "tex": "\n\n".join(table.latex() for table in self.tables) + "\n",
        }
        for extension, text in texts.items():
            with open_output(folder / f"summary.{extension}") as file:
                file.write(text)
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


def describe(results: Sequence[Result], key: str = "figures") -> dict[str, dict[str, Any]]:
    """Each figure's `mean`, sample `deviation` (`None` for one run) and `values`."""
    described = {}
    for name in results[0][key]:
        values = [result[key][name] for result in results if name in result[key]]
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


def _escaped(text: str) -> str:
    return re.sub(f"[{''.join(_LATEX)}]", lambda match: _LATEX[match[0]], text)
