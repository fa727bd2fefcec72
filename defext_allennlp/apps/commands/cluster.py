import argparse
import logging
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from defext_allennlp.apps.commands.pipeline_options import add_pipeline_options, pipeline_from
from defext_allennlp.apps.commands.values import at_least, encoding
from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import list_files
from defext_allennlp.glossary.own_output import is_own_output

logger = logging.getLogger(__name__)


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "make a glossary of each document, on a Ray cluster"
    parser = commands.add_parser("ray", help=summary, description=summary)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="files or folders that every node sees")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="the folder to make")
    add("--format", choices=("jsonl", "parquet"), default="jsonl", help="default: jsonl")
    add("--address", help="as for ray.init (default: a running cluster, and else a local one)")
    add("--workers", type=at_least(1), metavar="N", help="actors (default: one for each CPU)")
    add_pipeline_options(parser)
    add("--encoding", type=encoding, help="of text files (default: UTF-8)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if not find_spec("ray"):
        raise InputError("This needs an extra: pip install 'defext_allennlp[ray]'")
    output = options.output
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise InputError(f"{output} exists already. Remove it, or name another folder.")

    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    from defext_allennlp.apps.ray_data import extract_on_ray

    # An actor that cannot load its model would fail with Ray's long trace.
    pipeline = pipeline_from(options).loaded()
    failures: list[object] = []
    if files := list_files(options.paths, failures.append, is_own_output, options.encoding):
        try:
            ray.init(options.address, ignore_reinit_error=True, include_dashboard=False)
        except (ConnectionError, ValueError) as error:
            raise InputError(f"Cannot reach Ray: {error}") from None
        failures += extract_on_ray(
            pipeline,
            files,
            output,
            as_parquet=options.format == "parquet",
            actors=options.workers or max(int(ray.cluster_resources().get("CPU", 0)), 1),
            encoding=options.encoding,
        )
        print(f"Wrote {output}", file=sys.stderr)
    for failure in failures:
        logger.error("error: %s", failure)
    if failures:
        raise InputError(f"{len(failures)} of the inputs could not be read. The rest are done.")
