"""The scores of a system, which is one or more runs of a model, and a paired test between two."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFINITION
from defext_allennlp.corpora.folds import inseparable
from defext_allennlp.evaluation.bootstrap import by_unit, f1_interval, paired_difference
from defext_allennlp.evaluation.figures import Figure, flatten, measure, title_of
from defext_allennlp.evaluation.predictions import Predictions
from defext_allennlp.evaluation.reports import (
    PARTS,
    Report,
    Table,
    describe,
    difference_cells,
    notes_on,
    percent,
    spread,
)

# Each run, by the path that it came from.
System = Mapping[str, Predictions]


def evaluate(system: System) -> Report:
    scored = _Scored([system])
    [figures] = scored.figures
    rows = [["", "Gold", "Precision", "Recall", "F1", "95% interval"]]
    for name, gold_count in scored.gold_counts.items():
        f1 = figures[f"{name}_f1"]
        f1["interval"] = [round(bound, 6) for bound in f1_interval(*scored.counts(name))]
        cells = [spread(figures[f"{name}_{part}"]) for part in PARTS]
        bounds = " to ".join(map(percent, f1["interval"]))
        rows.append([title_of(name), str(gold_count), *cells, bounds])
    summary = {"runs": list(system), "figures": figures} | scored.summary()
    notes = scored.label_notes(0) + [scored.coverage("The intervals cover")]
    return Report(summary, tables=[Table(_runs(system).capitalize(), rows)], notes=notes)


def compare(system: System, baseline: System) -> Report:
    scored = _Scored([system, baseline])
    rows = [["", "Gold", "System", "Baseline", "Difference", "95% interval", "p"]]
    tests = {}
    for name, gold_count in scored.gold_counts.items():
        found = paired_difference(*scored.counts(name))
        tests[name] = {key: round(value, 6) for key, value in found._asdict().items()}
        cells = [spread(figures[f"{name}_f1"]) for figures in scored.figures]
        rows.append([title_of(name), str(gold_count), *cells, *difference_cells(tests[name])])
    summary = {
        "system": {"runs": list(system), "figures": scored.figures[0]},
        "baseline": {"runs": list(baseline), "figures": scored.figures[1]},
        "against_baseline": tests,
    } | scored.summary()
    notes = [f"System. {note}" for note in scored.label_notes(0)]
    notes += [f"Baseline. {note}" for note in scored.label_notes(1)]
    notes += [scored.coverage("The test covers") + " p is not corrected for the number of rows."]
    title = f"F1 of the system ({_runs(system)}) and the baseline ({_runs(baseline)})"
    return Report(summary, tables=[Table(title, rows)], notes=notes)


class _Scored:
    """Every run on the same gold, which has the labels that any of the models can give."""

    def __init__(self, systems: Sequence[System]) -> None:
        self._labels = {label for own in systems for run in own.values() for label in run.labels}
        self._systems = [{path: _sorted(run) for path, run in own.items()} for own in systems]
        (first_path, first), *others = (pair for own in self._systems for pair in own.items())
        self._gold = first.scored_gold(self._labels)
        check_labelled(first_path, first, self._gold)
        for path, run in others:
            _check_same_gold(first_path, self._gold, path, run.scored_gold(self._labels))
        self._units = inseparable(self._gold)

        predicted = {
            label
            for own in self._systems
            for run in own.values()
            for label in run.label_sets()["predicted"]
        }
        self._measured: list[list[dict[str, Figure]]] = [
            [measure(self._gold, run.predicted, predicted) for run in own.values()]
            for own in self._systems
        ]
        # A sentence classifier has no figures for spans.
        self.gold_counts = {
            name: figure.gold_count
            for name, figure in self._measured[0][0].items()
            if all(name in run for own in self._measured for run in own)
        }
        self.figures = [describe(list(map(flatten, own))) for own in self._measured]

    def counts(self, name: str) -> list[list[Any]]:
        """For each system, each run's counts by unit."""
        return [[by_unit(run[name].counts(), self._units) for run in own] for own in self._measured]

    def summary(self) -> dict[str, Any]:
        return {"documents": len(self._gold), "units": len(self._units), "gold": self.gold_counts}

    def label_notes(self, index: int) -> list[str]:
        runs = self._systems[index].values()
        return notes_on([replace(run, labels=sorted(self._labels)).label_sets() for run in runs])

    def coverage(self, opening: str) -> str:
        size, units = len(self._gold), len(self._units)
        data = f"{size:,} documents" + (f" in {units:,} groups" if units < size else "")
        single = [len(own) == 1 for own in self._systems]
        if not any(single):
            return f"{opening} the choice of these {data}, and the luck of seeds."
        whose = "" if all(single) else f" for the {'system' if single[0] else 'baseline'}"
        return f"{opening} the choice of these {data}. One run shows no luck of seeds{whose}."


def _sorted(run: Predictions) -> Predictions:
    """Two cross-validations hold the same documents in different orders."""
    order = sorted(range(len(run.gold)), key=lambda n: (run.gold[n].text, run.gold[n].id or ""))
    gold, predicted = ([side[n] for n in order] for side in (run.gold, run.predicted))
    return replace(run, gold=gold, predicted=predicted)


def check_labelled(path: str, run: Predictions, scored: Sequence[Document]) -> None:
    if all(s.is_definition is None for document in scored for s in document.sentences):
        raise InputError(f"The data for {path} has no labels to compare with.")
    labels = sorted({span.label for document in run.gold for span in document.spans or ()})
    # A sentence classifier needs no span, but a `Definition` is what makes a sentence positive.
    has_positives = any(s.is_definition for document in scored for s in document.sentences)
    if labels and not any(d.spans for d in scored) and (run.labels or not has_positives):
        raise InputError(
            f"{path} knows none of the gold's labels: {', '.join(labels)}. Rename them to its own "
            f"({', '.join(run.labels or [DEFINITION])}) with --label-map OLD=NEW."
        )


def _check_same_gold(
    path: str, gold: Sequence[Document], other_path: str, other: Sequence[Document]
) -> None:
    def essence(document: Document) -> Hashable:
        spans = document.spans and frozenset((span.label, span.place) for span in document.spans)
        return document.text, spans, tuple((s.tokens, s.is_definition) for s in document.sentences)

    opening = f"{path} and {other_path} were not scored on the same gold:"
    if len(gold) != len(other):
        raise InputError(f"{opening} they have {len(gold):,} and {len(other):,} documents.")
    for one, another in zip(gold, other, strict=True):
        if essence(one) != essence(another):
            what = "tokens or labels" if one.text == another.text else "documents, first"
            raise InputError(f"{opening} they differ in their {what} at {one.text[:60]!r}.")


def _runs(system: System) -> str:
    return "one run" if len(system) == 1 else f"mean ± deviation of {len(system)} runs"
