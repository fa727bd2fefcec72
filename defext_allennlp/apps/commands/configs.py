import argparse
import shutil
import sys
from importlib.resources import files
from pathlib import Path

from defext_allennlp.core.errors import InputError


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "copy the training configs out of the installed package"
    parser = commands.add_parser("configs", help=summary, description=summary)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("training_config"), help="the folder to make"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    configs = str(files("defext_allennlp.training_config"))
    try:
        shutil.copytree(configs, options.folder, ignore=shutil.ignore_patterns("__*"))
    except OSError as error:
        raise InputError(f"Cannot make {options.folder}: {error.strerror or error}.") from None
    print(f"Wrote {options.folder}", file=sys.stderr)
