import argparse
import sys
from pathlib import Path

from defext_allennlp.apps.commands.values import at_least
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "show where a model fails on labelled data, in one HTML page"
    parser = commands.add_parser("errors", help=summary, description=summary)
    add = parser.add_argument
    add("archive", type=Path, help="a model.tar.gz")
    add("data", help="a file, a folder or a named split, such as deft:dev")
    add("-o", "--output", type=Path, default=Path("errors.html"), help="default: errors.html")
    add(
        "--limit", type=at_least(1), default=1000, help="the most sentences to show (default: 1000)"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.glossary.models import import_allennlp

    import_allennlp("defext errors")

    from defext_allennlp.evaluation.error_analysis import analyse
    from defext_allennlp.evaluation.error_page import write_error_page
    from defext_allennlp.plugin.archives import load_predictor

    if options.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The page's name must end in .html: {options.output}")
    predictor = load_predictor(options.archive, needs_spans=False)
    gold = predictor.read_gold(options.data)
    if all(s.is_definition is None for document in gold for s in document.sentences):
        raise InputError(f"{options.data} has no labels to compare with.")
    with open_output(options.output) as file:
        analysis = analyse(gold, predictor.predict_documents([d.unlabelled() for d in gold]))
        write_error_page(analysis, f"{options.archive} on {options.data}", options.limit, file)
    print(f"Wrote {options.output}", file=sys.stderr)
