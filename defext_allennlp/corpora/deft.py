"""DEFT (Spala et al. 2019): a token a row, one blank line after a sentence, two after a window."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Optional

from defext_allennlp.core.bio import is_tag, tags_to_spans
from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFINITION
from defext_allennlp.corpora.deft_sentences import (
    LABELLED_ROW,
    read_sentence_windows,
    sentences_to_document,
)
from defext_allennlp.corpora.files import Repairs, find_files, log_repairs, read_lines

NO_ROOT = ("0", "-1")
NO_RELATION = "0"


class Row(NamedTuple):
    """DeftEval's files stop after the fourth, fifth or sixth column."""

    line: int
    token: str
    source: str
    start: str
    end: str
    tag: Optional[str] = None
    tag_id: Optional[str] = None
    root_id: Optional[str] = None
    relation: Optional[str] = None


Sentences = list[list[Row]]


def read_deft(path: Path) -> list[Document]:
    """One document for each context window."""
    repairs = Repairs()
    documents = [d for file in find_files(path, "*.deft") for d in _read_file(file, repairs)]
    log_repairs(path, repairs)
    return documents


def _read_file(path: Path, repairs: Repairs) -> Iterator[Document]:
    if LABELLED_ROW.fullmatch(next(filter(None, read_lines(path)), "")):
        for rows in read_sentence_windows(path):
            yield replace(sentences_to_document(rows), id=f"{path.name}:{rows[0].line}")
    else:
        for window in read_windows(path):
            yield replace(to_document(window, repairs), id=f"{path.name}:{window[0][0].line}")


def format_windows(windows: Sequence[Sentences]) -> str:
    def format_row(row: Row) -> str:
        return "\t ".join(cell for cell in row[1:] if isinstance(cell, str)) + "\n"

    return "\n".join("".join("".join(map(format_row, rows)) + "\n" for rows in w) for w in windows)


def read_windows(path: Path) -> list[Sentences]:
    windows: list[Sentences] = []
    previous_line = -2
    for row in _read_rows(path):
        blank_lines, previous_line = row.line - previous_line - 1, row.line
        if blank_lines >= 2:
            windows.append([])
        if blank_lines >= 1:
            windows[-1].append([])
        windows[-1][-1].append(row)
    return windows


def _read_rows(path: Path) -> Iterator[Row]:
    width = None
    for number, line in enumerate(read_lines(path), 1):
        if line:
            cells = [cell.strip() for cell in line.split("\t")]
            width = width or len(cells)
            if fault := _find_fault(cells, width):
                raise InputError(f"{path}, line {number}: {fault}")
            yield Row(number, *cells)


def _find_fault(cells: Sequence[str], width: int) -> Optional[str]:
    if len(cells) not in (4, 5, 6, 8):
        return f"expected 4, 5, 6 or 8 tab-separated columns, found {len(cells)}"
    if len(cells) != width:
        return f"{len(cells)} columns, but the file's first row has {width}"
    if not cells[0]:
        return "the token is empty"
    if not all(cell.lstrip("-").isdigit() for cell in cells[2:4]):
        return f"columns 3 and 4 must be offsets, not '{cells[2]}' and '{cells[3]}'"
    if width > 4 and not is_tag(cells[4]):
        return f"'{cells[4]}' is not a tag: expected O, B-<label> or I-<label>"
    return None


def to_document(window: Sentences, repairs: Repairs) -> Document:
    document = Document.from_words([row.token for row in rows] for rows in window)
    if window[0][0].tag is None:
        return document

    sentences, spans, span_rows = [], [], []
    for sentence, rows in zip(document.sentences, window, strict=True):
        found = tags_to_spans([str(row.tag) for row in rows])
        is_definition = any(span.label == DEFINITION for span in found)
        sentences.append(replace(sentence, is_definition=is_definition))
        for span in found:
            repairs["I- tags with no start, read as B-"] += str(rows[span.start].tag)[0] == "I"
            spans.append(sentence.to_characters(span))
            span_rows.append(rows[span.start : span.end])
    document = replace(document, sentences=tuple(sentences), spans=tuple(spans))
    if window[0][0].relation is None:
        return document
    return replace(document, relations=tuple(_relations(document, spans, span_rows, repairs)))


def _relations(
    document: Document, spans: list[Span], span_rows: list[list[Row]], repairs: Repairs
) -> Iterator[Relation]:
    homes = [document.sentence_index(span) for span in spans]
    by_id = defaultdict(list)
    for index, rows in enumerate(span_rows):
        for tag_id in {row.tag_id for row in rows}:
            by_id[tag_id].append(index)

    for source, rows in enumerate(span_rows):
        for root_id, label in dict.fromkeys((row.root_id, str(row.relation)) for row in rows):
            if root_id in NO_ROOT or label == NO_RELATION:
                continue
            # A repeated sentence repeats its ids.
            roots = [(abs(homes[i] - homes[source]), i) for i in by_id[root_id] if i != source]
            if roots:
                yield Relation(label, source, min(roots)[1])
            else:
                repairs["relations whose root is missing, left out"] += 1
