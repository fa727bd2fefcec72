import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from defext_allennlp.apps.commands.values import at_least
from defext_allennlp.core.errors import InputError

if TYPE_CHECKING:
    from defext_allennlp.evaluation.reports import Report
    from defext_allennlp.plugin.studies.configs import Config
    from defext_allennlp.plugin.studies.runs import Study


def add_to(commands: argparse._SubParsersAction) -> None:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("config", type=Path, help="a training config")
    add("-o", "--output", type=Path, help="the study's folder (default: runs/COMMAND-CONFIG)")
    add("--workers", type=at_least(1), default=1, help="how many runs train at once (default: 1)")
    add("--overrides", default="", help="as for allennlp train")
    add("--include-package", action="append", default=[], help="as for allennlp train")

    summary = "train and score a config with each of several seeds"
    parser = commands.add_parser("repeat", parents=[shared], help=summary, description=summary)
    add = parser.add_argument
    add("--seeds", type=at_least(1), default=5, help="how many (default: 5)")
    add("--test", metavar="DATA", help="what to score (default: the config's validation data)")
    parser.set_defaults(run=repeat)

    summary = "train and score a config on each fold of its data"
    parser = commands.add_parser(
        "cross-validate", parents=[shared], help=summary, description=summary
    )
    add = parser.add_argument
    add("--data", help="default: all of WCL or W00, and else the config's training data")
    add("--folds", type=at_least(3), default=10, help="default: 10")
    add("--seed", type=int, default=0, help="of the division into folds (default: 0)")
    add("--test", metavar="DATA", help="also average the folds' sentence probabilities on this")
    parser.set_defaults(run=cross_validate)

    summary = "train a config less each of its parts, and test the differences"
    parser = commands.add_parser("ablate", parents=[shared], help=summary, description=summary)
    add = parser.add_argument
    add("--seeds", type=at_least(1), default=3, help="runs of each variant (default: 3)")
    add("--test", metavar="DATA", help="what to score (default: the config's validation data)")
    parser.set_defaults(run=ablate)


def repeat(options: argparse.Namespace) -> None:
    study, config = _prepare(options, "repeat")

    from defext_allennlp.plugin.studies.repetition import repeat

    _finish(study, repeat(study, config, seeds=options.seeds, test=options.test))


def cross_validate(options: argparse.Namespace) -> None:
    study, config = _prepare(options, "cross-validate")

    from defext_allennlp.plugin.studies.cross_validation import cross_validate

    settings = {name: getattr(options, name) for name in ("data", "folds", "seed", "test")}
    _finish(study, cross_validate(study, config, **settings))


def ablate(options: argparse.Namespace) -> None:
    study, config = _prepare(options, "ablate")

    from defext_allennlp.plugin.studies.ablation import ablate

    _finish(study, ablate(study, config, seeds=options.seeds, test=options.test))


def _prepare(options: argparse.Namespace, command: str) -> tuple["Study", "Config"]:
    from defext_allennlp.glossary.models import import_allennlp

    import_allennlp(f"defext {command}")

    from defext_allennlp.plugin.studies.configs import import_packages

    import_packages(options.include_package)

    from defext_allennlp.plugin.studies.configs import read_config
    from defext_allennlp.plugin.studies.runs import Study

    folder = options.output or Path("runs", f"{command}-{options.config.stem}")
    study = Study(folder, options.workers, options.include_package)
    return study, read_config(options.config, options.overrides)


def _finish(study: "Study", report: "Report") -> None:
    if report.tables:
        report.write(study.folder)
        print(report.markdown(), end="")
    if report.missing:
        raise InputError(
            f"{len(report.missing)} of the runs failed. The same command tries those again."
        )
