"""The options of every command that makes a glossary."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from defext_allennlp.apps.commands.values import probability
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD

if TYPE_CHECKING:
    from defext_allennlp.glossary.pipeline import Pipeline


def add_pipeline_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--key-terms", action="store_true", help="only the terms that an author would list")
    add(
        "--threshold",
        type=probability,
        default=DEFAULT_THRESHOLD,
        metavar="T",
        help=f"from 0 to 1; lower finds more, and errs more (default: {DEFAULT_THRESHOLD})",
    )
    add("--model", type=Path, metavar="M", help="an exported model or a model.tar.gz")
    add("--no-skim", dest="skim", action="store_false", help="let the model read every sentence")


def pipeline_from(options: argparse.Namespace) -> "Pipeline":
    from defext_allennlp.glossary.pipeline import Pipeline

    return Pipeline(options.model, options.threshold, options.key_terms, options.skim)
