"""One run's predictions beside the gold, and their file, as docs/evaluation.md describes."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Optional

from pydantic import BaseModel

from defext_allennlp.core.document import Document, Relation, Sentence, Span, Token
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.core.records import Record, to_record
from defext_allennlp.corpora.files import at, read_json
from defext_allennlp.corpora.record_schema import (
    RelationFields,
    SentenceFields,
    SpanFields,
    validate,
)
from defext_allennlp.evaluation.label_map import LabelMap, map_labels, relabel
from defext_allennlp.inference.predictor import DocumentPredictor

FILE_NAME = "predictions.jsonl"


@dataclass(frozen=True)
class Predictions:
    """The gold keeps all its spans, so that another label map can be tried later."""

    gold: Sequence[Document]
    predicted: Sequence[Document]
    # The span labels that the model can give.
    labels: Sequence[str]

    @classmethod
    def make(cls, predictor: DocumentPredictor, gold: Sequence[Document]) -> "Predictions":
        predicted = predictor.predict_documents([document.unlabelled() for document in gold])
        return cls(gold, predicted, predictor.labels)

    def changed(self, change: Callable[[Document], Document]) -> "Predictions":
        gold, predicted = (list(map(change, side)) for side in (self.gold, self.predicted))
        return replace(self, gold=gold, predicted=predicted)

    def relabelled(self, label_map: LabelMap) -> "Predictions":
        changed = self.changed(lambda document: relabel(document, label_map))
        return replace(changed, labels=map_labels(self.labels, label_map))

    def scored_gold(self, labels: Optional[Collection[str]] = None) -> list[Document]:
        """The gold with only `labels`, or else with the model's."""
        kept = self.labels if labels is None else labels
        return [document.filter_spans(lambda s: s.label in kept) for document in self.gold]

    def label_sets(self) -> dict[str, list[str]]:
        """For `label_notes`. All are empty if one side has no spans to compare."""
        pairs = [
            (truth.spans, guess.spans)
            for truth, guess in zip(self.gold, self.predicted, strict=True)
            if truth.spans is not None and guess.spans is not None
        ]
        gold, predicted = ({span.label for pair in pairs for span in pair[n]} for n in (0, 1))
        return {
            "gold": sorted(gold),
            "predicted": sorted(predicted),
            "scored": sorted(self.labels) if pairs else [],
        }

    def write(self, path: Path) -> None:
        with open_output(path) as file:
            for truth, guess in zip(self.gold, self.predicted, strict=True):
                record = to_record(truth)
                line: Record = {n: record[n] for n in ("id", "group", "text") if n in record}
                line |= {"gold": _side(record), "predicted": _side(to_record(guess))}
                line |= {"model_labels": list(self.labels), "tokens": record["tokens"]}
                print(json.dumps(line, ensure_ascii=False), file=file)

    @classmethod
    def read(cls, path: Path) -> "Predictions":
        """Exactly as written. The reader of training records would repair a model's mistakes."""
        gold, predicted = [], []
        labels: dict[str, None] = {}
        for place, record in read_json(path):
            with at(place):
                with at("not a line of saved predictions, as `defext evaluate -o` writes them"):
                    line = validate(_Line, record)
                truth, guess = _document(line, line.gold), _document(line, line.predicted)
                if truth.unlabelled() != guess.unlabelled():
                    raise InputError("'gold' and 'predicted' have different sentences")
            gold.append(truth)
            predicted.append(guess)
            labels |= dict.fromkeys([*line.model_labels, *(s.label for s in guess.spans or ())])
        if not gold:
            raise InputError(f"{path} holds no predictions.")
        return cls(gold, predicted, list(labels))


def join(parts: Iterable[Predictions]) -> Predictions:
    """The folds of a cross-validation as one run."""
    first, *rest = parts
    gold, predicted = list(first.gold), list(first.predicted)
    for part in rest:
        gold += part.gold
        predicted += part.predicted
    return replace(first, gold=gold, predicted=predicted)


def _side(record: Record) -> Record:
    return {name: record[name] for name in ("spans", "relations", "sentences") if name in record}


class _Side(BaseModel):
    spans: Optional[list[SpanFields]] = None
    relations: Optional[list[RelationFields]] = None
    sentences: list[SentenceFields]


class _Line(BaseModel):
    id: Any = None
    group: Any = None
    text: str
    gold: _Side
    predicted: _Side
    model_labels: list[str]
    tokens: list[str]


def _document(line: _Line, side: _Side) -> Document:
    stated = {sentence.start: sentence for sentence in side.sentences}
    rows: list[list[Token]] = []
    for token in _tokens(line):
        if token.start in stated or not rows:
            rows.append([])
        rows[-1].append(token)
    if [row[0].start for row in rows] != list(stated):
        raise InputError("the sentences must be in order, and each begin where a token does")
    document = Document(
        line.text,
        tuple(
            Sentence(tuple(row), own.is_definition, own.definition_probability)
            for row, own in zip(rows, stated.values(), strict=True)
        ),
        id=None if line.id is None else str(line.id),
        group=None if line.group is None else str(line.group),
    )
    if side.spans is None:
        return document

    spans = tuple(Span(span.label, span.start, span.end, span.score) for span in side.spans)
    starts = {token.start: index for index, row in enumerate(rows) for token in row}
    ends = {token.end: index for index, row in enumerate(rows) for token in row}
    for span in spans:
        if span.start >= span.end or starts.get(span.start, -1) != ends.get(span.end):
            raise InputError(
                f"the span from {span.start} to {span.end} is not whole tokens of one sentence"
            )
    if side.relations is None:
        return replace(document, spans=spans)
    if any(not 0 <= n < len(spans) for link in side.relations for n in (link.source, link.target)):
        raise InputError("a relation names a span that is not there")
    relations = tuple(Relation(r.label, r.source, r.target, r.score) for r in side.relations)
    return replace(document, spans=spans, relations=relations)


def _tokens(line: _Line) -> Iterator[Token]:
    offset = 0
    for word in line.tokens:
        if not word or (start := line.text.find(word, offset)) < 0:
            raise InputError("'tokens' does not match 'text'")
        offset = start + len(word)
        yield Token(word, start, offset)
