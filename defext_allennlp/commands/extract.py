import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry
from defext_allennlp.glossary.formats import FORMATS, format_for
from defext_allennlp.sources.files import READERS, STANDARD_INPUT

if TYPE_CHECKING:
    from defext_allennlp.glossary.reading import Reading


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "make a glossary from documents"
    parser = commands.add_parser("extract", help=summary, description=summary)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="files, folders, or - for stdin")
    add("-o", "--output", type=Path, metavar="OUT", help="its extension sets the format")
    add("--format", choices=FORMATS, help="default: a table in a terminal, and else jsonl")
    add(
        "--threshold",
        type=_probability,
        metavar="T",
        help=f"from 0 to 1; lower finds more, and errs more (default: {DEFAULT_THRESHOLD})",
    )
    add("--model", type=Path, metavar="M", help="an exported model or a model.tar.gz")
    add("--per-source", action="store_true", help="do not merge the entries of different files")
    add("--input-format", choices=READERS, help="default: by extension, and txt for stdin")
    add("--encoding", type=_encoding, help="of text files (default: UTF-8)")
    parser.set_defaults(run=run)


def _probability(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1, such as 0.4")


def _encoding(name: str) -> str:
    import webencodings

    for spelling in (name, name.replace("-", ""), name.replace("_", "-")):
        if webencodings.lookup(spelling):
            return spelling
    raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding, such as windows-1252")


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.glossary.reading import Reading

    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file or a folder, or pipe text in: defext extract chapter.pdf")
    output = None if options.output == STANDARD_INPUT else options.output
    output_format = options.format or format_for(output)
    paths = options.paths or [STANDARD_INPUT]
    reading = Reading(paths, file_format=options.input_format, encoding=options.encoding)
    inputs = filter(os.path.isfile, reading.files)
    if output and os.path.isfile(output) and any(map(output.samefile, inputs)):
        raise InputError(f"{output} is one of the inputs. Write the output somewhere else.")

    with open_output(output) as file:
        if output_format == "records":
            count, unit = _write_records(options, reading, file), "record"
        else:
            count, unit = _write_glossary(options, reading, output_format, file), "term"
        if reading.failures and not reading.sources:
            raise InputError("Nothing could be read, so nothing was written.")
    if not count:
        print(f"Found no {'text' if unit == 'record' else 'definitions'}.", file=sys.stderr)
    elif output:
        print(f"Wrote {count} {unit}{'s' * (count > 1)} to {output}", file=sys.stderr)
    if reading.failures:
        raise InputError(f"{reading.failures} of the inputs could not be read. The rest are done.")


def _write_records(options: argparse.Namespace, reading: "Reading", file: TextIO) -> int:
    from defext_allennlp.extraction.models import load_model
    from defext_allennlp.glossary.records import source_records
    from defext_allennlp.glossary.writers import json_line

    model = load_model(options.model, threshold=options.threshold)
    count = 0
    for source, on_progress in reading:
        for record in source_records(model, source, on_progress):
            print(json_line(record), file=file)
            count += 1
    return count


def _write_glossary(
    options: argparse.Namespace, reading: "Reading", output_format: str, file: TextIO
) -> int:
    from defext_allennlp.glossary import page, writers
    from defext_allennlp.glossary.extractor import Extractor
    from defext_allennlp.glossary.merging import merge_entries

    threshold = DEFAULT_THRESHOLD if options.threshold is None else options.threshold
    is_page = output_format == "html"
    lowest = min(threshold, page.LOWEST_SCORE) if is_page else threshold
    extractor = Extractor.load(options.model, threshold=lowest)
    entries: list[Entry] = []
    sources = []
    for source, on_progress in reading:
        found = extractor._entries(source, on_progress)
        entries += merge_entries(found) if options.per_source else found
        sources += [source] * is_page
    if not options.per_source:
        entries = merge_entries(entries)

    if reading.failures and not reading.sources:
        return 0
    if is_page:
        page.write_page(entries, sources, threshold, file)
    else:
        writers.WRITERS[output_format](entries, file)
    return sum(entry.score >= threshold for entry in entries)
