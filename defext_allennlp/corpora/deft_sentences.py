"""The files of DeftEval's subtask 1: a tokenised sentence a line, with or without its label."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Optional

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.files import read_lines

LABELLED_ROW = re.compile(r'([^\t]*)\t\s*"?([01])"?')
_PARAGRAPH_NUMBER = re.compile(r"\s*\d+\s+\.\s")


class SentenceRow(NamedTuple):
    line: int
    # Exactly as given, leading space included.
    text: str
    label: Optional[bool]

    @property
    def sentences(self) -> list[list[str]]:
        """A paragraph number is a sentence of its own, as it is in DEFT's other files."""
        words = self.text.split()
        return [words[:2], words[2:]] if _PARAGRAPH_NUMBER.match(self.text) else [words]


def read_sentence_windows(path: Path) -> list[list[SentenceRow]]:
    """A paragraph number is the only mark of a new window."""
    windows: list[list[SentenceRow]] = []
    for number, line in enumerate(read_lines(path), 1):
        if not line:
            continue
        row = _read_row(number, line)
        if "\t" in row.text or not row.text.strip():
            raise InputError(
                f"{path}, line {number}: expected a sentence, alone or with a tab and then 0 or 1"
            )
        if not windows or len(row.sentences) > 1:
            windows.append([])
        windows[-1].append(row)
    return windows


def _read_row(number: int, line: str) -> SentenceRow:
    if not (match := LABELLED_ROW.fullmatch(line)):
        return SentenceRow(number, line, None)
    text, label = match.groups()
    if quoted := re.fullmatch(r'"(.*)"', text):
        text = quoted[1].replace('""', '"')
    return SentenceRow(number, text, label == "1")


def format_sentence_rows(rows: Iterable[SentenceRow]) -> str:
    return "".join(
        '"{}"\t"{:d}"\n'.format(row.text.replace('"', '""'), bool(row.label)) for row in rows
    )


def sentences_to_document(rows: Sequence[SentenceRow]) -> Document:
    document = Document.from_words(words for row in rows for words in row.sentences)
    labels = [label for row in rows for label in [None, row.label][-len(row.sentences) :]]
    labelled = zip(document.sentences, labels, strict=True)
    return replace(document, sentences=tuple(replace(s, is_definition=own) for s, own in labelled))
