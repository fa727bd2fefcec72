import argparse
import sys
from pathlib import Path

from defext_allennlp.apps.commands.evaluate import (
    add_label_options,
    check_data_is_used,
    comparable,
    load,
)
from defext_allennlp.apps.commands.values import at_least
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "show where a model fails on labelled data, in one HTML page"
    parser = commands.add_parser("errors", help=summary, description=summary)
    add = parser.add_argument
    add("archive", type=Path, help="a model.tar.gz, an exported model, or saved predictions")
    add("data", nargs="?", help="for a model: a file, a folder or a named split, such as deft:dev")
    add("-o", "--output", type=Path, default=Path("errors.html"), help="default: errors.html")
    add(
        "--limit", type=at_least(1), default=1000, help="the most sentences to show (default: 1000)"
    )
    add_label_options(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.glossary.models import import_allennlp

    import_allennlp("defext errors")

    from defext_allennlp.evaluation.comparison import check_labelled
    from defext_allennlp.evaluation.error_analysis import analyse
    from defext_allennlp.evaluation.error_page import write_error_page
    from defext_allennlp.evaluation.reports import notes_on

    if options.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The page's name must end in .html: {options.output}")
    check_data_is_used([options.archive], options.data)
    predictions = comparable(load(options.archive, options.data), options)
    gold = predictions.scored_gold()
    check_labelled(str(options.archive), predictions, gold)
    with open_output(options.output) as file:
        analysis = analyse(gold, predictions.predicted)
        title = " on ".join(filter(None, (str(options.archive), options.data)))
        write_error_page(analysis, title, options.limit, file)
    print(
        *notes_on([predictions.label_sets()]), f"Wrote {options.output}", sep="\n", file=sys.stderr
    )
