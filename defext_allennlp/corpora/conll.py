"""CoNLL columns: a token a row with its tag last, and a blank line after each sentence."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from defext_allennlp.core.bio import OUTSIDE, tags_to_spans
from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.files import Repairs, at_line, find_files, log_repairs, read_lines
from defext_allennlp.corpora.jsonl import from_record

TAG = re.compile(r"O|[BIESLU]-\S.*")

_DOCUMENT_START = "-DOCSTART-"
_METADATA = re.compile(r"# ?[\w. ]+=")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_conll(path: Path) -> list[Document]:
    repairs = Repairs()
    documents = []
    for file in find_files(path, "*.conll", "*.bio", "*.iob"):
        for sentences in _read_documents(file):
            line = sentences[0][0].line
            with at_line(file, line):
                documents.append(from_record(_record(sentences, f"{file.name}:{line}"), repairs))
    log_repairs(path, repairs)
    return documents


def _read_documents(file: Path) -> list[list[list[Row]]]:
    documents: list[list[list[Row]]] = [[]]
    for is_filled, block in groupby(_read_rows(file), key=lambda row: bool(row.cells)):
        rows = list(block)
        if is_filled and rows[0].cells[0] == _DOCUMENT_START:
            documents.append([])
            rows = rows[1:]
        if is_filled and rows:
            documents[-1].append(rows)
    documents = list(filter(None, documents))
    sentences = [rows for document in documents for rows in document]
    if all(map(_is_numbered, sentences)):
        for rows in sentences:
            for row in rows:
                del row.cells[0]
    # Some tools write one mark at the top of a file of unrelated sentences.
    return documents if len(documents) > 1 else [[rows] for rows in sentences]


def _read_rows(file: Path) -> Iterator[Row]:
    for number, line in enumerate(read_lines(file), 1):
        cells = [cell.strip() for cell in re.split("\t+" if "\t" in line else " +", line.strip())]
        is_tagged = len(cells) > 1 and TAG.fullmatch(cells[-1])
        if line.startswith("#") and (_METADATA.match(line) or not is_tagged):
            continue
        if not line or line.startswith(_DOCUMENT_START):
            yield Row(number, [])
            if line:
                yield Row(number, [_DOCUMENT_START])
        elif is_tagged:
            yield Row(number, cells)
        elif cells != [OUTSIDE] or line == OUTSIDE:  # Else the token is white space.
            raise InputError(
                f"{file}, line {number}: expected a token, and in the last column a tag such as "
                f"O, B-Term or I-Term. That column holds '{cells[-1][:40]}'."
            )


def _is_numbered(rows: list[Row]) -> bool:
    return all(len(row.cells) > 2 for row in rows) and any(
        all(row.cells[0] == str(number) for number, row in enumerate(rows, first))
        for first in (0, 1)
    )


def _record(sentences: list[list[Row]], name: str) -> dict[str, object]:
    document = Document.from_words([row.cells[0] for row in rows] for rows in sentences)
    spans = [
        sentence.to_characters(span)
        for sentence, rows in zip(document.sentences, sentences, strict=True)
        for span in tags_to_spans(list(_as_bio([row.cells[-1] for row in rows])))
    ]
    return {
        "id": name,
        "tokens": [word for sentence in document.sentences for word in sentence.words],
        "sentences": [{"start": sentence.start} for sentence in document.sentences],
        "spans": list(map(vars, spans)),
    }


def _as_bio(tags: list[str]) -> Iterator[str]:
    """BIOES and BILOU also mark a span's end. IOB1 needs no change, as an `I-` may begin a span."""
    has_ended = False
    for tag in tags:
        yield tag if tag == OUTSIDE else ("B" if has_ended or tag[0] in "BSU" else "I") + tag[1:]
        has_ended = tag[0] in "ESLU"
