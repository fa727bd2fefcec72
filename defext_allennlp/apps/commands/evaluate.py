import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Optional

from defext_allennlp.apps.commands.values import renaming
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import staged

if TYPE_CHECKING:
    from defext_allennlp.evaluation.predictions import Predictions

_RUNS = "a model, saved predictions, or a study's folder. Several count as seeds of one model."


def add_to(commands: argparse._SubParsersAction) -> None:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("runs", metavar="RUN", nargs="+", type=Path, help=_RUNS)
    add("--data", help="what models predict: a file, a folder or a named split, such as deft:dev")
    add("-o", "--output", type=Path, help="a new folder for the figures and the predictions")
    add_label_options(shared)

    summary = "score a model for each label, with intervals"
    parser = commands.add_parser("evaluate", parents=[shared], help=summary, description=summary)
    parser.set_defaults(run=run, against=None)

    summary = "test whether one model scores higher than another on the same data"
    parser = commands.add_parser("compare", parents=[shared], help=summary, description=summary)
    parser.add_argument(
        "--against", metavar="RUN", nargs="+", type=Path, required=True, help="the baseline"
    )
    parser.set_defaults(run=run)


def add_label_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--label-map",
        metavar="OLD=NEW",
        type=renaming,
        nargs="+",
        action="extend",
        default=[],
        help="rename labels in the gold and the predictions; OLD= leaves one out",
    )
    parser.add_argument(
        "--trim-articles", action="store_true", help='score terms without a leading "a" or "the"'
    )


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.evaluation.comparison import compare, evaluate

    label_map = read_label_map(options)
    output = options.output
    if output and output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} is in use. Name a new folder with -o.")
    given = {"": options.runs}
    if options.against:
        given = {"system": options.runs, "baseline": options.against}
    paths = {role: _find_runs(own, options.data) for role, own in given.items()}
    check_data_is_used([path for own in paths.values() for path in own], options.data)

    systems = {role: {str(p): load(p, options.data) for p in own} for role, own in paths.items()}
    scored = [{p: comparable(r, options) for p, r in own.items()} for own in systems.values()]
    report = compare(*scored) if options.against else evaluate(*scored)
    report.summary |= {"label_map": label_map, "trim_articles": options.trim_articles}
    print(report.markdown(), end="")
    if not output:
        return
    try:
        with staged(output) as folder:
            report.write(folder)
            for role, own in systems.items():
                for number, predictions in enumerate(own.values(), 1):
                    ending = f"-{number}" if len(own) > 1 else ""
                    predictions.write(folder / role / f"predictions{ending}.jsonl")
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from None


def read_label_map(options: argparse.Namespace) -> dict[str, Optional[str]]:
    from defext_allennlp.evaluation.label_map import check_label_map

    if len(label_map := dict(options.label_map)) < len(set(options.label_map)):
        raise InputError("--label-map gives one label two names.")
    check_label_map(label_map)
    return label_map


def check_data_is_used(runs: Sequence[Path], data: Optional[str]) -> None:
    if data and all(map(_is_saved, runs)):
        raise InputError(f"Saved predictions have their own gold. {data} is only for models.")


def load(path: Path, data: Optional[str]) -> "Predictions":
    """Saved predictions, or a model's on `data`."""
    from defext_allennlp.evaluation.gold import read_gold
    from defext_allennlp.evaluation.predictions import Predictions
    from defext_allennlp.glossary.models import load_model

    if _is_saved(path):
        return Predictions.read(path)
    if not data:
        raise InputError(f"{path} is not saved predictions. If it is a model, name the data too.")
    predictor = load_model(path, needs_spans=False)
    # An archive reads data as it did in training.
    return Predictions.make(predictor, getattr(predictor, "read_labelled", read_gold)(data))


def comparable(predictions: "Predictions", options: argparse.Namespace) -> "Predictions":
    from defext_allennlp.evaluation.label_map import trim_articles

    relabelled = predictions.relabelled(read_label_map(options))
    return relabelled.changed(trim_articles) if options.trim_articles else relabelled


def _find_runs(paths: Sequence[Path], data: Optional[str]) -> list[Path]:
    runs = [run for path in paths for run in _runs_in(path, data)]
    if len({run.resolve() for run in runs}) < len(runs):
        raise InputError("A run is named twice, and would count as two seeds.")
    return runs


def _runs_in(path: Path, data: Optional[str]) -> Iterator[Path]:
    """A study's run has both a model and predictions. `data` asks for the model."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    if seeds := sorted(path.glob("seed-*.json")):
        for result in seeds:
            yield from _runs_in(path / "runs" / result.stem, data)
    elif data and (archives := [*path.glob("model.tar.gz"), *path.glob("training/model.tar.gz")]):
        yield archives[0]
    elif saved := sorted(path.glob("predictions*.jsonl")):
        yield from saved
    elif (path / "runs").is_dir():
        raise InputError(
            f"{path} has no predictions of one model. If it is an ablation, name a variant's runs, "
            f"as in {path / 'runs' / 'full-model-seed-*'}. If runs are missing, repeat its command."
        )
    else:
        yield path


def _is_saved(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl"
