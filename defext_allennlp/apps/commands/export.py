import argparse
import sys
from pathlib import Path

from defext_allennlp.core.errors import InputError


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "turn a trained transformer model into ONNX, which runs without torch"
    parser = commands.add_parser("export", help=summary, description=summary)
    parser.add_argument("archive", type=Path, help="a model.tar.gz")
    parser.add_argument("output", type=Path, help="the folder to make")
    parser.add_argument("--float32", action="store_true", help="do not quantise to int8")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from defext_allennlp.glossary.models import import_allennlp

    output = options.output
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise InputError(f"{output} exists already. Remove it, or name another folder.")
    import_allennlp("defext export")

    from defext_allennlp.plugin.archives import open_archive
    from defext_allennlp.plugin.export import export_archive

    export_archive(open_archive(options.archive), output, quantize=not options.float32)
    size = sum(file.stat().st_size for file in output.iterdir())
    print(f"Wrote {output} ({size / 1e6:.1f} MB)", file=sys.stderr)
