"""Which format a glossary is written in."""

import sys
from pathlib import Path
from typing import Optional

from defext_allennlp.core.errors import InputError

FORMATS = ("table", "jsonl", "csv", "md", "html", "anki", "records")

_ENDINGS = {
    ".records.jsonl": "records",
    ".anki.txt": "anki",
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".tsv": "anki",
    ".anki": "anki",
    ".records": "records",
    ".txt": "table",
}


def format_for(path: Optional[Path]) -> str:
    if path is None:
        return "table" if sys.stdout.isatty() else "jsonl"
    for ending, name in _ENDINGS.items():
        if path.name.lower().endswith(ending):
            return name
    raise InputError(
        f"The name {path} does not say which format to write. End it in .jsonl, .csv, .md, .html, "
        ".tsv (for Anki) or .txt, or give --format."
    )
