"""A spreadsheet with a sentence on each row, and whether it holds a definition."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import NamedTuple, Optional

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.files import Repairs, at_line, find_files, log_repairs, read_text
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.corpora.sentence_labels import read_sentence_label

# Each field of a record, and the columns that give it. Of two such columns, the first here is read.
_COLUMNS = {
    "text": ("sentence", "text"),
    "is_definition": ("is_definition", "has_definition", "has_def", "label"),
    "id": ("id",),
    "group": ("group",),
}
_DELIMITERS = ",;\t|"
# A title, or Excel's `sep=;`, may stand above the header.
_MOST_LINES_ABOVE = 20


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def read_sentence_csv(path: Path) -> list[Document]:
    repairs = Repairs()
    files = find_files(path, "*.csv", "*.tsv")
    documents = [document for file in files for document in _read_file(file, repairs)]
    log_repairs(path, repairs)
    return documents


def find_header(lines: Sequence[str]) -> Optional[Header]:
    """The first row that names a column of sentences and one of labels."""
    for number, line in enumerate(lines[: _MOST_LINES_ABOVE + 1], 1):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                names = [re.sub(r"[\s-]+", "_", cell.strip().casefold()) for cell in cells]
                if all(set(_COLUMNS[field]) & set(names) for field in ("text", "is_definition")):
                    return Header(number, delimiter, names)
    return None


def _read_file(file: Path, repairs: Repairs) -> Iterator[Document]:
    lines = StringIO(read_text(file).removeprefix("\ufeff"), newline=None).readlines()
    if not (header := find_header(lines)):
        raise InputError(
            f"{file} needs a header row that names a column 'sentence' or 'text', and a column "
            "'is_definition' or 'label'."
        )
    rows = csv.reader(
        lines[header.line :], delimiter=header.delimiter, skipinitialspace=True, strict=True
    )
    while (number := header.line + rows.line_num + 1) <= len(lines):
        with at_line(file, number):
            try:
                cells = [cell.strip() for cell in next(rows)]
            except csv.Error as error:
                raise InputError(f"the row's quotation marks are not CSV's ({error})") from None
            if any(cells):
                yield from_record({"id": f"{file.name}:{number}"} | _record(header, cells), repairs)


def _record(header: Header, cells: list[str]) -> dict[str, object]:
    if any(cells[len(header.names) :]):
        raise InputError(
            f"the row has more cells than the header. Put quotation marks round a sentence that "
            f"holds {header.delimiter!r}."
        )
    record: dict[str, object] = {}
    for field, names in _COLUMNS.items():
        name = next((name for name in names if name in header.names), None)
        values = {cell for own, cell in zip(header.names, cells, strict=False) if own == name}
        if len(values) > 1:
            raise InputError(f"two columns are called '{name}', and they differ")
        if value := "".join(values):
            record[field] = read_sentence_label(value) if field == "is_definition" else value
    if "text" not in record:
        raise InputError("the row has no sentence")
    return record
