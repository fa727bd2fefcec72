"""The plain formats, and what all formats share. In each, the document's text stays text."""

import csv
import html
import json
import re
from collections.abc import Sequence
from typing import TextIO

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.writers.naming import labels

_COLUMNS = (
    "term definition aliases score source page heading found_by context others kind importance "
    "clause"
).split()
_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠])")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~$#!]")
_CONTROLS = re.compile(r"[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767  # Excel's limit.


def one_line(text: str) -> str:
    """Also without the control characters, which XML and TeX refuse."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def with_aliases(entry: Entry) -> str:
    return f"{entry.term} ({', '.join(entry.aliases)})" if entry.aliases else entry.term


def place_of(entry: Entry) -> str:
    page, clause = entry.page and f"page {entry.page}", entry.clause and f"clause {entry.clause}"
    # A numbered heading gives the number already.
    is_in_heading = re.search(rf"(?<![\w.]){re.escape(entry.clause or '')}\b", entry.heading or "")
    parts = (entry.source, page, entry.heading, None if is_in_heading else clause)
    return ", ".join(str(part) for part in parts if part)


def _with_place(sense: Entry) -> str:
    place = place_of(sense)
    return f"{sense.definition} [{place}]" if place else sense.definition


def json_line(value: object) -> str:
    """With those characters escaped that some readers take for line ends."""
    line = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda sign: f"\\u{ord(sign[0]):04x}", line)


def write_jsonl(entries: Sequence[Entry], file: TextIO) -> None:
    file.writelines(json_line(entry.to_json()) + "\n" for entry in entries)


def write_csv(entries: Sequence[Entry], file: TextIO) -> None:
    file.write("\ufeff")  # Without it, Excel does not read UTF-8.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for entry in entries:
        values = entry.to_json() | {
            "aliases": "; ".join(entry.aliases),
            "others": "\n".join(map(_with_place, entry.others)),
        }
        cells = (values[column] for column in _COLUMNS)
        writer.writerow(
            _FORMULA.sub("'", cell)[:_LONGEST_CELL] if isinstance(cell, str) else cell
            for cell in cells
        )


def write_markdown(entries: Sequence[Entry], file: TextIO, title: str) -> None:
    def cell(text: str) -> str:
        return html.escape(_MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line(text)), quote=False)

    file.write(f"# {title}\n\n| Term | Definition | Source |\n|---|---|---|\n")
    for entry, label in zip(entries, labels(entries), strict=True):
        aliases = f" ({cell(', '.join(entry.aliases))})" if entry.aliases else ""
        # Each further definition has a row, for the sake of its source.
        opening = f'**{cell(entry.term)}**{aliases}<a id="{label}"></a> | '
        for sense in entry.senses:
            file.write(f"| {opening}{cell(sense.definition)} | {cell(place_of(sense))} |\n")
            opening = "| Also: "


def write_table(entries: Sequence[Entry], file: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def plain(text: str, style: str = "") -> Text:
        return Text(_CONTROLS.sub(" ", text), style=style)

    if not entries:
        return
    source, *other_sources = {sense.source for entry in entries for sense in entry.senses}

    def placed(sense: Entry) -> Text:
        place = place_of(sense) if other_sources else sense.page and f"page {sense.page}"
        return plain(sense.definition) + plain(f" [{place}]" if place else "", "dim")

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    if source and not other_sources:
        table.caption, table.caption_justify = plain(f"From {source}", "dim"), "left"
    table.add_column("Term", max_width=28, overflow="fold")
    table.add_column("Definition", overflow="fold")
    table.add_column("Score", no_wrap=True, min_width=5)
    for entry in entries:
        term = plain(entry.term, "bold")
        if entry.aliases:
            term += plain(f" ({', '.join(entry.aliases)})", "not bold")
        definition = Text("\nAlso: ").join(map(placed, entry.senses))
        table.add_row(term, definition, f"{entry.score:.2f}")
    console = Console(file=file, width=None if file.isatty() else 100)
    console.on_broken_pipe = _raise_broken_pipe  # type: ignore[method-assign]
    console.print(table)


def _raise_broken_pipe() -> None:
    raise BrokenPipeError
