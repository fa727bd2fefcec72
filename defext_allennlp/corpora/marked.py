"""Running text with its definitions and its author's marks. docs/pointer.md gives the format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Optional

from pydantic import BaseModel, Field

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import ALIAS, BOLD, DEFINITION, ITALIC, TERM
from defext_allennlp.core.pairs import Pair
from defext_allennlp.corpora.files import at, find_files, read_json
from defext_allennlp.corpora.offsets import Place
from defext_allennlp.corpora.recognition import naming_the_right_reader
from defext_allennlp.corpora.record_schema import validate
from defext_allennlp.documents.segmentation import segment


class MarkedText(NamedTuple):
    document: Document
    pairs: tuple[Pair, ...] = ()
    # What the author marked as a term, defined or not.
    key_terms: tuple[Span, ...] = ()
    # Emphasis that may or may not mark a term.
    unsure: tuple[Span, ...] = ()


class _PairFields(BaseModel):
    term: Place
    definition: Place
    aliases: list[Place] = []
    score: float = Field(1.0, ge=0, le=1)


class _MarkedFields(BaseModel):
    id: Any = None
    text: str
    pairs: list[_PairFields]
    key_terms: Optional[list[Place]] = None
    unsure: list[Place] = []
    bold: list[Place] = []
    italic: list[Place] = []


def read_marked(path: Path) -> Iterator[MarkedText]:
    is_empty = True
    with naming_the_right_reader(path, "marked"):
        for file in find_files(path, "*.jsonl"):
            for place, record in read_json(file):
                is_empty = False
                with at(place):
                    yield from_marked_record(record)
    if is_empty:
        raise InputError(f"{path} holds no sentences.")


def from_marked_record(record: object) -> MarkedText:
    fields = validate(_MarkedFields, record)

    def span(label: str, place: Place) -> Span:
        if not 0 <= place[0] < place[1] <= len(fields.text):
            raise InputError(f"{list(place)} is not a span of the text.")
        return Span(label, *place)

    def spans(label: str, places: list[Place]) -> tuple[Span, ...]:
        return tuple(span(label, place) for place in places)

    pairs = tuple(
        Pair(
            span(TERM, pair.term),
            span(DEFINITION, pair.definition),
            spans(ALIAS, pair.aliases),
            pair.score,
        )
        for pair in fields.pairs
    )
    # Text that has no marks at all must not teach that no term matters.
    key_terms = [p.term for p in fields.pairs] if fields.key_terms is None else fields.key_terms
    emphasis = spans(BOLD, fields.bold) + spans(ITALIC, fields.italic)
    return MarkedText(
        replace(segment(fields.text), emphasis=emphasis, id=fields.id),
        pairs,
        spans(TERM, key_terms),
        spans(TERM, fields.unsure),
    )
