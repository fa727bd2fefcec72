import argparse

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.sources import SOURCES


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "download corpora ahead of their first use, check them, and show their licences"
    parser = commands.add_parser("download", help=summary, description=summary)
    parser.add_argument(
        "corpora", nargs="*", metavar="CORPUS", help=f"any of {', '.join(SOURCES)} (default: all)"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.corpora.downloads import fetch_and_verify

    names = [name.lower() for name in options.corpora] or list(SOURCES)
    if unknown := [name for name in names if name not in SOURCES]:
        raise InputError(f"There is no corpus '{unknown[0]}'. Choose from {', '.join(SOURCES)}.")
    faults = []
    for source in map(SOURCES.__getitem__, names):
        print(f"{source.credit}\n  Licence: {source.licence}", flush=True)
        try:
            print(f"  Ready in {fetch_and_verify(source)}")
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n\n".join(faults))
