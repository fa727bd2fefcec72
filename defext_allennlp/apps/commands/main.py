import argparse
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Optional

from defext_allennlp.apps.commands import (
    check,
    cluster,
    configs,
    defteval,
    download,
    errors,
    evaluate,
    export,
    extract,
    serve,
    studies,
)
from defext_allennlp.core.errors import InputError


def main(arguments: Optional[Sequence[str]] = None) -> int:
    parser = argparse.ArgumentParser("defext", description="Find terms and their definitions.")
    parser.add_argument("--version", action="version", version=version("defext_allennlp"))
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for_glossaries = extract, serve, check, cluster
    for_models = export, configs, download, defteval, studies, evaluate, errors
    for command in (*for_glossaries, *for_models):
        command.add_to(commands)
    options = parser.parse_args(arguments)
    logging.basicConfig(format="%(message)s")
    try:
        return options.run(options) or 0
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
