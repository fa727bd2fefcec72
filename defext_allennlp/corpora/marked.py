"""Running text with its definitions and its author's marks. docs/pointer.md gives the format."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import ALIAS, BOLD, DEFINITION, ITALIC, TERM
from defext_allennlp.core.pairs import Pair
from defext_allennlp.corpora.files import at_line, find_files, read_lines
from defext_allennlp.documents.segmentation import segment


class MarkedText(NamedTuple):
    document: Document
    pairs: tuple[Pair, ...] = ()
    # What the author marked as a term, defined or not.
    key_terms: tuple[Span, ...] = ()
    # Emphasis that may or may not mark a term.
    unsure: tuple[Span, ...] = ()


def read_marked(path: Path) -> Iterator[MarkedText]:
    for file in find_files(path, "*.jsonl"):
        for number, line in enumerate(read_lines(file), 1):
            with at_line(file, number):
                try:
                    if line:
                        yield from_marked_record(json.loads(line))
                except KeyError as error:
                    raise InputError(f"the field {error} is missing.") from None
                except (ValueError, TypeError) as error:
                    raise InputError(f"this is not a record of marked text: {error}") from None


def from_marked_record(record: dict[str, Any]) -> MarkedText:
    text = record["text"]
    document = segment(text)

    def span(label: str, place: Any) -> Span:
        match place:
            case [int(start), int(end)] if 0 <= start < end <= len(text):
                return Span(label, start, end)
        raise InputError(f"{place!r} is not a span of the text.")

    def spans(label: str, places: list[Any]) -> tuple[Span, ...]:
        return tuple(span(label, place) for place in places)

    pairs = tuple(
        Pair(
            span(TERM, pair["term"]),
            span(DEFINITION, pair["definition"]),
            spans(ALIAS, pair.get("aliases", [])),
            float(pair.get("score", 1)),
        )
        for pair in record["pairs"]
    )
    emphasis = spans(BOLD, record.get("bold", [])) + spans(ITALIC, record.get("italic", []))
    return MarkedText(
        replace(document, emphasis=emphasis, id=record.get("id")),
        pairs,
        spans(TERM, record.get("key_terms", [])),
        spans(TERM, record.get("unsure", [])),
    )
