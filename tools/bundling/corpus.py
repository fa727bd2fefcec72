"""The marked corpus under `DEFEXT_DATA`, and the labels that were made for this project."""

import gzip
import json
import lzma
import os
from functools import cache
from pathlib import Path
from typing import Any

Record = dict[str, Any]

GENRES = ("textbooks", "legal", "technical", "maths")
LABELS = Path(__file__).parent / "labels"


def read_records(file: Path) -> list[Record]:
    opener = {".gz": gzip.open, ".xz": lzma.open}.get(file.suffix, open)
    with opener(file, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def marked(pattern: str) -> list[Record]:
    """The records of the files that match, such as "dev/textbooks/*"."""
    return [record for file in _files(pattern) for record in read_records(file)]


def corpus_files(folder: str) -> list[str]:
    """Their names as a label's `from` gives them, such as "maths/openlogic"."""
    return [f"{file.parent.name}/{file.name.split('.')[0]}" for file in _files(f"{folder}/*")]


def _files(pattern: str) -> list[Path]:
    root = Path(os.environ.get("DEFEXT_DATA", "data"), "marked")
    if not (files := sorted(root.glob(f"{pattern}.jsonl.gz"))):
        raise SystemExit(f"{root} holds no {pattern}.jsonl.gz. Set DEFEXT_DATA.")
    return files


@cache
def by_id(pattern: str) -> dict[str, Record]:
    return {record["id"]: record for record in marked(pattern)}


def excerpt(record: Record, start: int, end: int) -> Record:
    """The text between two offsets, with its author's marks."""
    marks = {
        name: [
            [first - start, last - start]
            for first, last in record.get(name, ())
            if start <= first and last <= end and record["text"][first:last].strip()
        ]
        for name in ("key_terms", "bold", "italic", "unsure")
    }
    return {"id": f"{record['id']}@{start}", "text": record["text"][start:end], **marks}
