import argparse
import os
import socket
import sys
from pathlib import Path
from typing import NoReturn

from defext_allennlp.apps.commands.pipeline_options import add_pipeline_options, pipeline_from
from defext_allennlp.apps.commands.values import at_least, encoding
from defext_allennlp.apps.server import HAS_EXTRA
from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import STANDARD_INPUT, list_files
from defext_allennlp.glossary.own_output import is_own_output


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "review a glossary in the browser, and serve an HTTP API"
    parser = commands.add_parser("serve", help=summary, description=summary)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="files or folders to open")
    add("--decisions", type=Path, metavar="FILE", help="where they go (default: glossary.yaml)")
    add("--host", default="127.0.0.1", help="any but loopback needs a token (default: %(default)s)")
    add("--port", type=at_least(0), default=8765, metavar="N", help="0 for any (default: 8765)")
    add("--max-upload", type=at_least(1), default=50, metavar="MB", help="default: %(default)s")
    add_pipeline_options(parser)
    add("--encoding", type=encoding, help="of the text files given (default: UTF-8)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if not HAS_EXTRA:
        raise InputError("This needs an extra: pip install 'defext_allennlp[serve]'")
    import uvicorn

    from defext_allennlp.apps.server.app import DEFAULT_DECISIONS, make_app
    from defext_allennlp.apps.server.guard import Guard

    decisions = (options.decisions or DEFAULT_DECISIONS).absolute()
    files = _files(options, decisions)
    with _listener(options.host, options.port) as listener:
        address, port = listener.getsockname()[:2]
        guard = Guard.at(address, os.environ.get("DEFEXT_TOKEN"))
        app = make_app(
            pipeline_from(options),
            files,
            options.decisions,
            guard=guard,
            max_upload=options.max_upload * 1_000_000,
            encoding=options.encoding,
        )
        print(f"Review page: {guard.url(port)}", file=sys.stderr)
        print(f"Decisions are saved in {decisions}\nPress Ctrl-C to stop.", file=sys.stderr)
        # An access log would hold the token.
        config = uvicorn.Config(app, log_level="warning", access_log=False, ws="none")
        uvicorn.Server(config).run([listener])


def _files(options: argparse.Namespace, decisions: Path) -> list[Path]:
    def refuse(error: InputError) -> NoReturn:
        raise error

    def skip(file: Path) -> bool:
        return is_own_output(file) or file.resolve() == decisions.resolve()

    files = list_files(options.paths, refuse, skip, options.encoding)
    for file in files:
        if file == STANDARD_INPUT or not os.path.isfile(file):
            raise InputError(f"{file}: there is no such file or folder.")
        if file.resolve() == decisions.resolve():
            raise InputError(f"{file} is one of the documents. Keep the decisions somewhere else.")
    return files


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        message = f"Cannot listen on port {port} of {host}: {cause}. Give another --port or --host."
        raise InputError(message) from None
