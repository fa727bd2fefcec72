"""A model reads a document a few sentences at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.records import to_record
from defext_allennlp.inference.linking import with_relations
from defext_allennlp.inference.repeats import drop_repeats, restore_repeats


@dataclass(frozen=True)
class Window:
    """The model reads the sentences in `context`, and answers for those in `focus`."""

    document: Document
    context: range
    focus: range

    @cached_property
    def passage(self) -> Document:
        """What the model reads."""
        return drop_repeats(self.document.select(self.context))

    def focused(self, predicted: Document) -> Document:
        """The part of a prediction for `passage` that this window answers for."""
        offset = self.context.start
        return self.restored(predicted).select(
            range(self.focus.start - offset, self.focus.stop - offset)
        )

    def restored(self, predicted: Document) -> Document:
        return restore_repeats(predicted, self.document.select(self.context))

    def covers(self, span: Span) -> bool:
        return self.document.sentence_index(span) in self.focus

    def to_json(self) -> dict[str, Any]:
        return to_record(self.passage.cropped())


def split_windows(document: Document, size: int) -> Iterator[Window]:
    """
    Windows of at most `size` sentences, whose focuses cover the document once. From a size of
    three, every sentence is read with both of its neighbours.
    """
    count = len(document.sentences)
    margin = 1 if size >= 3 else 0
    start = 0
    while start < count:
        first = max(start - margin, 0)
        context = range(first, min(first + size, count))
        end = count if context.stop == count else context.stop - margin
        yield Window(document, context, range(start, end))
        start = end


def predict_in_windows(
    documents: Sequence[Document], size: int, predict: Callable[[list[Window]], list[Document]]
) -> list[Document]:
    """`predict` is given the windows of all documents at once, and labels their passages."""
    windows = [list(split_windows(document, size)) for document in documents]
    passages = iter(predict([window for own in windows for window in own]))
    return [
        with_relations(merge_windows(document, [(window, next(passages)) for window in own]))
        for document, own in zip(documents, windows, strict=True)
    ]


def merge_windows(document: Document, predictions: Sequence[tuple[Window, Document]]) -> Document:
    """Put together what was predicted for the passage of each of the document's windows."""
    parts = [window.focused(predicted) for window, predicted in predictions]
    spans = sorted((span for part in parts for span in part.spans or ()), key=lambda s: s.start)
    sentences = tuple(sentence for part in parts for sentence in part.sentences)
    if any(part.spans is None for part in parts):  # From a sentence classifier.
        return replace(document, sentences=sentences, spans=None, relations=None)
    merged = replace(document, sentences=sentences, spans=tuple(spans), relations=None)
    if any(predicted.relations is None for _, predicted in predictions):
        return merged

    by_sentence: list[list[int]] = [[] for _ in sentences]
    for index, span in enumerate(spans):
        by_sentence[merged.sentence_index(span)].append(index)

    def find(span: Span) -> Optional[int]:
        # A span in the margin may have other bounds in the window that answers for it.
        beside = by_sentence[merged.sentence_index(span)]
        alike = (n for n in beside if spans[n].label == span.label and spans[n].overlaps(span))
        return min(alike, key=lambda n: spans[n].place != span.place, default=None)

    relations = {}
    for window, predicted in predictions:
        restored = window.restored(predicted)
        own = restored.spans or ()
        for link in restored.relations or ():
            source, target = find(own[link.source]), find(own[link.target])
            if window.covers(own[link.source]) and source is not None and target is not None:
                relations[source, target] = replace(link, source=source, target=target)
    return replace(merged, relations=tuple(relations.values()))
