import logging
from collections.abc import Sequence
from dataclasses import replace

from defext_allennlp.core.document import Document
from defext_allennlp.evaluation.label_map import LabelMap, label_notes, relabel
from defext_allennlp.evaluation.scoring import Pair
from defext_allennlp.inference.linking import definition_pairs
from defext_allennlp.inference.windows import Window
from defext_allennlp.plugin.metrics.f1_measures import (
    PairF1,
    RelationF1,
    SentenceF1,
    SpanF1,
    SpanOverlapF1,
    TokenF1,
)
from defext_allennlp.plugin.metrics.tally_metric import TallyMetric

logger = logging.getLogger(__name__)

# Gold pairs are gathered this many sentences around a window, so that one out of its reach counts
# as missed.
_REACH = 10


class Evaluation:
    """All the figures that the joint model reports. Each window is judged on its focus alone."""

    def __init__(self, labels: list[str], *, with_relations: bool) -> None:
        self._with_relations = with_relations
        self._labels = labels
        self._start({})
        self._pairs, self._nearest_pairs = PairF1(), PairF1(name="_nearest_pair")
        self._relations = RelationF1()

    def _start(self, label_map: LabelMap) -> None:
        self._label_map = label_map
        self._scored = [label for label in self._labels if label_map.get(label, label) == label]
        self._tagging: list[TallyMetric] = [
            *(metric(self._scored) for metric in (SpanF1, SpanOverlapF1, TokenF1)),
            SentenceF1(),
        ]

    def use_label_map(self, label_map: LabelMap) -> None:
        """The one that the gold was read with. Predictions are renamed by it too."""
        if label_map != self._label_map:
            self._start(label_map)

    def judge_predictions(self, windows: Sequence[Window], predictions: Sequence[Document]) -> None:
        for window, given in zip(windows, predictions, strict=True):
            predicted = relabel(given, self._label_map)
            gold, focused = window.document.select(window.focus), window.focused(predicted)
            for metric in self._tagging:
                metric([focused], [gold])
            if self._with_relations and gold.spans is not None:
                self._judge_pairs(window, predicted)

    def _judge_pairs(self, window: Window, predicted: Document) -> None:
        around = range(max(window.focus.start - _REACH, 0), window.focus.stop + _REACH)
        gold = replace(window, context=around).passage
        distinct = {sentence.start for sentence in gold.sentences}

        def pairs(document: Document) -> list[Pair]:
            return [
                (term, definition)
                for term, definition in definition_pairs(document)
                if window.covers(definition)
                and document.sentences[document.sentence_index(definition)].start in distinct
            ]

        self._pairs([pairs(predicted)], [pairs(gold)])
        self._nearest_pairs([pairs(replace(predicted, relations=None))], [pairs(gold)])

    def judge_links(self, windows: Sequence[Window], linked: Sequence[Document]) -> None:
        """`linked` are the passages with their gold spans and predicted relations."""

        def in_focus(window: Window, document: Document) -> Document:
            spans, links = document.spans or (), document.relations
            kept = links and tuple(link for link in links if window.covers(spans[link.source]))
            return replace(document, relations=kept)

        for window, predicted in zip(windows, linked, strict=True):
            self._relations([in_focus(window, predicted)], [in_focus(window, window.passage)])

    def get_metrics(self, reset: bool) -> dict[str, float]:
        if reset:
            self._name_unmatched_labels()
        metrics = list(self._tagging)
        if self._with_relations:
            metrics += [self._pairs, self._nearest_pairs, self._relations]
        return {name: value for m in metrics for name, value in m.get_metric(reset).items()}

    def _name_unmatched_labels(self) -> None:
        spans = self._tagging[0].tally
        gold = spans.gold.keys() & self._scored
        for note in label_notes(gold=gold, predicted=spans.predicted, scored=self._scored):
            logger.warning("%s If the corpora's labels differ, give the reader a label_map.", note)
