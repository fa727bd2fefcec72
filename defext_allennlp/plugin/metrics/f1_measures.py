"""The registered metrics. docs/evaluation.md defines each figure."""

from allennlp.training.metrics import Metric

from defext_allennlp.core.bio import OUTSIDE, tags_for
from defext_allennlp.core.document import Document
from defext_allennlp.core.labels import DEFINITION, TERM
from defext_allennlp.evaluation.scoring import (
    EXACT,
    OVERLAPPING,
    POSITIVE,
    Pair,
    Tally,
    tally_overlaps,
    tally_pairs,
    tally_relations,
    tally_sentences,
    tally_spans,
    tally_tags,
)
from defext_allennlp.plugin.metrics.tally_metric import TallyMetric, named


@Metric.register("definition_span_f1")
class SpanF1(TallyMetric[Document]):
    """Spans with the right label and both ends right: micro over `labels`, and for each."""

    _name = "span"

    def __init__(self, labels: list[str]) -> None:
        super().__init__()
        self._labels = labels

    def compare(self, gold: Document, predicted: Document) -> Tally:
        return tally_spans(gold, predicted)

    def summarize(self, tally: Tally) -> dict[str, float]:
        scores = named(self._name, tally.micro(self._labels))
        for label in self._labels:
            # The underscore keeps a figure out of the progress bar.
            scores |= named(f"_{self._name}_{label}", tally.micro([label]))
        return scores


@Metric.register("definition_span_overlap_f1")
class SpanOverlapF1(SpanF1):
    """Spans with the right label that overlap a gold one, matched one to one."""

    _name = "span_overlap"

    def compare(self, gold: Document, predicted: Document) -> Tally:
        return tally_overlaps(gold, predicted)


@Metric.register("definition_token_f1")
class TokenF1(TallyMetric[Document]):
    """Macro averages over BIO tags, token by token. A tag that never occurs scores 0."""

    def __init__(self, labels: list[str]) -> None:
        super().__init__()
        self._tags = tags_for(labels)

    def compare(self, gold: Document, predicted: Document) -> Tally:
        return tally_tags(gold, predicted)

    def summarize(self, tally: Tally) -> dict[str, float]:
        return (
            named("token", tally.macro(tags_for([TERM, DEFINITION])))
            | named("_token_all", tally.macro(self._tags))
            | named("_token_all_with_O", tally.macro([*self._tags, OUTSIDE]))
        )


@Metric.register("definition_sentence_f1")
class SentenceF1(TallyMetric[Document]):
    """The positive class: sentences that hold a definition."""

    def compare(self, gold: Document, predicted: Document) -> Tally:
        return tally_sentences(gold, predicted)

    def summarize(self, tally: Tally) -> dict[str, float]:
        return named("sentence", tally.micro([POSITIVE]))


@Metric.register("definition_relation_f1")
class RelationF1(TallyMetric[Document]):
    """Relations with the right label between the right spans: micro over all labels."""

    def compare(self, gold: Document, predicted: Document) -> Tally:
        return tally_relations(gold, predicted)

    def summarize(self, tally: Tally) -> dict[str, float]:
        return named("relation", tally.micro(tally.gold | tally.predicted))


@Metric.register("definition_pair_f1")
class PairF1(TallyMetric[list[Pair]]):
    """Compares lists from `definition_pairs`: with exact spans, and accepting any overlap."""

    def __init__(self, name: str = "pair") -> None:
        super().__init__()
        self._name = name

    def compare(self, gold: list[Pair], predicted: list[Pair]) -> Tally:
        return tally_pairs(gold, predicted)

    def summarize(self, tally: Tally) -> dict[str, float]:
        exact, overlapping = tally.micro([EXACT]), tally.micro([OVERLAPPING])
        return named(self._name, exact) | named(f"{self._name}_overlap", overlapping)
