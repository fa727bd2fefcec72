import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from defext_allennlp.apps.commands.values import at_least, encoding, probability
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.documents.files import READERS, STANDARD_INPUT
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry
from defext_allennlp.glossary.writers.formats import FORMATS, format_for

if TYPE_CHECKING:
    from defext_allennlp.glossary.jobs import Job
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
        type=probability,
        metavar="T",
        help=f"from 0 to 1; lower finds more, and errs more (default: {DEFAULT_THRESHOLD})",
    )
    add("--model", type=Path, metavar="M", help="an exported model or a model.tar.gz")
    add("--workers", type=at_least(1), default=1, metavar="N", help="processes (default: 1)")
    add("--no-skim", dest="skim", action="store_false", help="let the model read every sentence")
    add("--per-source", action="store_true", help="do not merge the entries of different files")
    add("--input-format", choices=READERS, help="default: by extension, and txt for stdin")
    add("--encoding", type=encoding, help="of text files (default: UTF-8)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.glossary.journal import open_journal
    from defext_allennlp.glossary.reading import Reading

    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file or a folder, or pipe text in: defext extract chapter.pdf")
    output = None if options.output == STANDARD_INPUT else options.output
    options.format = options.format or format_for(output)
    reading = Reading(
        options.paths or [STANDARD_INPUT],
        file_format=options.input_format,
        encoding=options.encoding,
        keep_sources=options.format == "html",
    )
    inputs = filter(os.path.isfile, reading.files)
    if output and os.path.isfile(output) and any(map(output.samefile, inputs)):
        raise InputError(f"{output} is one of the inputs. Write the output somewhere else.")
    job = _job(options)
    job.check()

    with ExitStack() as stack:
        journal = None
        if output and len(reading.files) > 1 and (os.path.isfile(output) or not output.exists()):
            identity = f"{job.identity()} {options.input_format} {options.encoding}"
            journal = stack.enter_context(open_journal(output, identity))
        file = stack.enter_context(open_output(output))
        count = _write(options, reading.results(job, options.workers, journal), reading, file)

    unit = "record" if job.records else "term"
    if not count:
        print(f"Found no {'text' if job.records else 'definitions'}.", file=sys.stderr)
    elif output:
        print(f"Wrote {count} {unit}{'s' * (count > 1)} to {output}", file=sys.stderr)
    if reading.failures:
        raise InputError(f"{reading.failures} of the inputs could not be read. The rest are done.")


def _job(options: argparse.Namespace) -> "Job":
    from defext_allennlp.glossary.jobs import Job
    from defext_allennlp.glossary.writers.page import LOWEST_SCORE

    threshold = options.threshold
    if options.format == "html":
        threshold = min(_threshold(options), LOWEST_SCORE)
    is_records, threads = options.format == "records", int(options.workers > 1)
    return Job(options.model, threshold, is_records, options.skim, threads)


def _threshold(options: argparse.Namespace) -> float:
    return DEFAULT_THRESHOLD if options.threshold is None else options.threshold


def _write(
    options: argparse.Namespace, items: Iterator[dict], reading: "Reading", file: TextIO
) -> int:
    from defext_allennlp.glossary import merging
    from defext_allennlp.glossary.writers import page, text

    def checked() -> Iterator[dict]:
        yield from items
        if reading.failures and not reading.has_read:
            raise InputError("Nothing could be read, so nothing was written.")

    if options.format == "records":
        return _write_lines(checked(), file)
    merge = merging.merge_each_source if options.per_source else merging.merge_entries
    merged = merge(map(Entry.from_json, checked()))
    if options.format == "jsonl":  # With --per-source, each line goes out as it is ready.
        return _write_lines((entry.to_json() for entry in merged), file)
    entries = list(merged)
    if options.format == "html":
        page.write_page(entries, reading.sources, _threshold(options), file)
    else:
        text.WRITERS[options.format](entries, file)
    return sum(entry.score >= _threshold(options) for entry in entries)


def _write_lines(values: Iterator[dict], file: TextIO) -> int:
    from defext_allennlp.glossary.writers.text import json_line

    return sum(bool(file.write(json_line(value) + "\n")) for value in values)
