import argparse
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from defext_allennlp.apps.commands.values import encoding
from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import READERS, STANDARD_INPUT, list_files, read_sources
from defext_allennlp.documents.source import Source

_CLEAN, _FOUND, _FAILED = range(3)


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "find terms that are undefined, unused or defined twice"
    statuses = "The exit status is 0 for no findings, 1 for some, and 2 if it could not run."
    parser = commands.add_parser("check", help=summary, description=summary, epilog=statuses)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="files, folders, or - for stdin")
    add("--format", choices=("text", "jsonl"), default="text", help="default: text")
    add("--decisions", type=Path, metavar="FILE", help="a YAML file that silences findings")
    add("--per-source", action="store_true", help="check each file alone, not as one agreement")
    add("--input-format", choices=READERS, help="default: by extension, and txt for stdin")
    add("--encoding", type=encoding, help="of text files (default: UTF-8)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """No failure may end in status 1, which a script would take for findings."""
    try:
        return _check(options)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
    except BrokenPipeError:
        raise
    except Exception:
        traceback.print_exc()
    return _FAILED


def _check(options: argparse.Namespace) -> int:
    from defext_allennlp.glossary.checks.report import REPORTS
    from defext_allennlp.glossary.checks.rules import check_sources
    from defext_allennlp.glossary.decisions.loading import load_decisions
    from defext_allennlp.glossary.own_output import is_own_output

    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file or a folder, or pipe text in: defext check lease.docx")
    errors: list[InputError] = []
    findings = check_sources(
        _sources(options, partial(is_own_output, output=None), errors),
        decisions=options.decisions and load_decisions(options.decisions),
        per_source=options.per_source,
        on_error=errors.append,
    )
    for finding in findings:
        sys.stdout.buffer.write(f"{REPORTS[options.format](finding)}\n".encode())
    sys.stdout.flush()
    for error in errors:
        print(f"error: {error}", file=sys.stderr)
    if findings or not errors:
        count = len(findings)
        print(f"{count or 'No'} finding{'s' * (count != 1)}.", file=sys.stderr)
    return _FAILED if errors else _FOUND if findings else _CLEAN


def _sources(
    options: argparse.Namespace, skip: Callable[[Path], bool], errors: list[InputError]
) -> Iterator[Source]:
    paths = options.paths or [STANDARD_INPUT]
    for file in list_files(paths, errors.append, skip, options.encoding):
        try:
            yield from read_sources(
                file, file_format=options.input_format, encoding=options.encoding
            )
        except InputError as error:
            errors.append(error)
