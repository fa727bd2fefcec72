"""The formats that a glossary is written in."""

import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.entry import Entry

DEFAULT_DECK = "Glossary"

# The usual ending comes first.
_ENDINGS = {
    "table": (".txt",),
    "jsonl": (".jsonl",),
    "csv": (".csv",),
    "md": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "docx": (".docx",),
    "sphinx": (".rst",),
    "latex": (".tex",),
    "anki": (".tsv", ".anki.txt", ".anki"),
    "abbreviations": (".abbreviations.md",),
    "abbreviations-docx": (".abbreviations.docx",),
    "records": (".records.jsonl", ".records"),
}
FORMATS = tuple(_ENDINGS)
ENDING_OF = {name: endings[0] for name, endings in _ENDINGS.items()}


def format_for(path: Optional[Path]) -> str:
    if path is None:
        return "table" if sys.stdout.isatty() else "jsonl"
    # So that "abbreviations.md" counts too.
    name = path.name.lower()
    name = f".{name}" if name.startswith("abbreviations.") else name
    fitting = [(len(e), own) for own, ends in _ENDINGS.items() for e in ends if name.endswith(e)]
    if not fitting:
        raise InputError(
            f"The name {path} does not say which format to write. End it in .jsonl, .csv, .md, "
            ".html, .docx, .rst, .tex, .tsv (for Anki) or .txt, or give --format."
        )
    return max(fitting)[1]


def write_glossary(
    entries: Sequence[Entry], output_format: str, file: BinaryIO, *, deck: str = DEFAULT_DECK
) -> int:
    """In any format but `html` and `records`, which need the text too. Gives how many it wrote."""
    # Imported late, so that `defext --help` is quick and a format loads only its own library.
    from defext_allennlp.glossary.writers import abbreviations, anki, latex, sphinx, text

    title = "Glossary"
    if output_format.startswith("abbreviations"):
        entries, title = abbreviations.abbreviations_of(entries), "Abbreviations"
    if output_format.endswith("docx"):
        from defext_allennlp.glossary.writers.word import write_word

        write_word(entries, file, title)
        return len(entries)

    lines = TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        match output_format:
            case "md" | "abbreviations":
                text.write_markdown(entries, lines, title)
            case "anki":
                anki.write_anki(entries, lines, deck)
            case _:
                {
                    "table": text.write_table,
                    "jsonl": text.write_jsonl,
                    "csv": text.write_csv,
                    "sphinx": sphinx.write_sphinx,
                    "latex": latex.write_latex,
                }[output_format](entries, lines)
    finally:
        lines.detach()
    return len(entries)
