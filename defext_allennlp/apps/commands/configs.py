import argparse
import shutil
import sys
from pathlib import Path

from defext_allennlp.core.errors import InputError

# In the checkout this is a link to the top-level folder, and in a wheel a copy of it.
_CONFIGS = Path(__file__).parents[2] / "training_config"


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "copy the training configs out of the installed package"
    parser = commands.add_parser("configs", help=summary, description=summary)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("training_config"), help="the folder to make"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    try:
        shutil.copytree(_CONFIGS, options.folder)
    except OSError as error:
        raise InputError(f"Cannot make {options.folder}: {error.strerror or error}.") from None
    print(f"Wrote {options.folder}", file=sys.stderr)
