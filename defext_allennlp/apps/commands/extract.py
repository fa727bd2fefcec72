import argparse
import sys
from dataclasses import replace
from pathlib import Path

from defext_allennlp.apps.commands.pipeline_options import add_pipeline_options, pipeline_from
from defext_allennlp.apps.commands.values import at_least, encoding
from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import READERS, STANDARD_INPUT
from defext_allennlp.glossary.writers.formats import DEFAULT_DECK, FORMATS, format_for


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "make a glossary from documents"
    parser = commands.add_parser("extract", help=summary, description=summary)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="files, folders, or - for stdin")
    add("-o", "--output", type=Path, metavar="OUT", help="its extension sets the format")
    add("--format", choices=FORMATS, help="default: a table in a terminal, and else jsonl")
    add("--decisions", type=Path, metavar="FILE", help="an editor's choices, in YAML")
    add("--terms", type=Path, metavar="FILE", help="only the best definition of each line's term")
    add("--deck", default=DEFAULT_DECK, metavar="NAME", help="for Anki (default: %(default)s)")
    add_pipeline_options(parser)
    add("--workers", type=at_least(1), default=1, metavar="N", help="processes (default: 1)")
    add("--per-source", action="store_true", help="do not merge the entries of different files")
    add("--input-format", choices=READERS, help="default: by extension, and txt for stdin")
    add("--encoding", type=encoding, help="of text files (default: UTF-8)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.glossary.decisions.loading import load_decisions
    from defext_allennlp.glossary.run import run_pipeline
    from defext_allennlp.glossary.term_list import load_terms

    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file or a folder, or pipe text in: defext extract chapter.pdf")
    output = None if options.output == STANDARD_INPUT else options.output
    output_format = options.format or format_for(output)
    pipeline = replace(
        pipeline_from(options),
        decisions=load_decisions(options.decisions) if options.decisions else {},
        terms=options.terms and load_terms(options.terms),
    )
    count, failures = run_pipeline(
        pipeline,
        options.paths or [STANDARD_INPUT],
        output,
        output_format,
        per_source=options.per_source,
        workers=options.workers,
        input_format=options.input_format,
        encoding=options.encoding,
        deck=options.deck,
        settings=[path for path in (options.decisions, options.terms) if path],
    )
    unit, sought = ("record", "text") if output_format == "records" else ("term", "definitions")
    if output_format.startswith("abbreviations"):
        unit, sought = "abbreviation", "abbreviations"
    if not count:
        print(f"Found no {'key terms' if options.key_terms else sought}.", file=sys.stderr)
    elif output:
        print(f"Wrote {count} {unit}{'s' * (count > 1)} to {output}", file=sys.stderr)
    if failures:
        raise InputError(f"{failures} of the inputs could not be read. The rest are done.")
