"""Tables 3 and 5 of Veyseh et al. (2020)."""

from collections.abc import Mapping, Sequence
from typing import Any, Optional

import numpy as np

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.folds import inseparable
from defext_allennlp.evaluation.bootstrap import by_unit, paired_difference
from defext_allennlp.evaluation.figures import TITLES
from defext_allennlp.evaluation.reports import (
    Report,
    Table,
    describe,
    difference_cells,
    notes_on,
    percent,
    spread,
)
from defext_allennlp.plugin.studies.configs import (
    Config,
    read_data,
    read_roles,
    seeds_of,
    with_seed,
)
from defext_allennlp.plugin.studies.runs import Result, Run, Study

FULL = "Full model"
PARTS = {
    "SC": "sentence_classifier",
    "GCN": "gcn",
    "DPP": "dependency_path",
    "DLSC": "direct_consistency",
    "ILSC": "indirect_consistency",
    "GSC": "global_consistency",
}
DEPTHS = (2, 3, 4)

Models = dict[str, dict[str, Any]]


def ablate(study: Study, config: Config, *, seeds: int, test: Optional[str]) -> Report:
    removals, depths = variants(config["model"])
    data, scored = read_roles(config, test), test or config["validation_data_path"]
    units = inseparable(read_data(config, scored))

    models = removals | depths
    # Two rows with the same model share their runs.
    owners = {row: next(r for r in models if models[r] == models[row]) for row in models}
    # Seed by seed, so that a whole table comes early.
    runs = {
        (row, seed): Run(
            "-".join([*row.lower().split(), "seed", str(seed)]),
            with_seed(config, seed) | {"model": models[row]},
            data,
            by_document=True,
        )
        for seed in seeds_of(config, seeds)
        for row in dict.fromkeys(owners.values())
    }
    done = study.complete(list(runs.values()))
    results = {
        row: [done[r.name] for (own, _), r in runs.items() if own == owner and r.name in done]
        for row, owner in owners.items()
    }
    rows = {row: _compare(own, results[FULL], units) for row, own in results.items() if own}
    missing = [run.name for run in runs.values() if run.name not in done]
    report = Report({"scored": scored, "seeds": seeds, "variants": rows}, missing)
    report.notes = notes_on([result["labels"] for result in done.values() if "labels" in result])
    for title, names in (("Each part removed", removals), ("GCN depth, without DPP", depths)):
        if shown := {row: rows[row] for row in names if row in rows}:
            report.tables += _tables(title, shown)
    if rows:
        main = next(iter(next(filter(None, results.values()))[0]["counts"]))
        report.points = {row: own["figures"][f"{main}_f1"]["values"] for row, own in rows.items()}
        report.axis_label = f"{TITLES[main]} F1"
    return report


def variants(model: Mapping[str, Any]) -> tuple[Models, Models]:
    """The model less each part that it has, and with each depth of its GCN."""
    removals = {
        f"Less {name}": {**model, key: None} for name, key in PARTS.items() if model.get(key)
    }
    if not removals:
        raise InputError(f"The model has none of the parts to remove: {', '.join(PARTS.values())}.")
    depths = {
        f"{depth} layers": {
            **model,
            "dependency_path": None,
            "gcn": model["gcn"] | {"num_layers": depth},
        }
        for depth in (DEPTHS if model.get("gcn") else ())
    }
    return {FULL: dict(model)} | removals, depths


def _compare(
    results: Sequence[Result], full: Sequence[Result], units: Sequence[Sequence[int]]
) -> dict[str, Any]:
    differences = {}
    if full and results is not full:
        for name in [n for n in TITLES if all(n in r["counts"] for r in (*results, *full))]:
            counts = (
                [by_unit(np.array(r["counts"][name]), units) for r in own]
                for own in (results, full)
            )
            found = paired_difference(*counts)._asdict()
            differences[name] = {key: round(value, 6) for key, value in found.items()}
    return {"figures": describe([r["figures"] for r in results]), "against_full": differences}


def _tables(title: str, rows: Mapping[str, dict[str, Any]]) -> list[Table]:
    tables = []
    for name in ("tagging", "span", "span_overlap", "sentence"):
        lines = [["", "Runs", "Precision", "Recall", "F1", "Against full", "95% interval", "p"]]
        for row, own in rows.items():
            if f1 := own["figures"].get(f"{name}_f1"):
                means = [
                    percent(own["figures"][f"{name}_{p}"]["mean"]) for p in ("precision", "recall")
                ]
                found = own["against_full"].get(name)
                test = difference_cells(found) if found else ["", "", ""]
                lines.append([row, str(len(f1["values"])), *means, spread(f1), *test])
        if len(lines) > 1:
            tables.append(Table(f"{title}: {TITLES[name].lower()}", lines))
    return tables
