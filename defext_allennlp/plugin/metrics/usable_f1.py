from collections import Counter
from collections.abc import Sequence

from allennlp.training.metrics import Metric

from defext_allennlp.core.pairs import Pair
from defext_allennlp.evaluation.scoring import Tally
from defext_allennlp.inference.pointer_decoding import USABLE_OVERLAP
from defext_allennlp.plugin.metrics.tally_metric import TallyMetric, named


@Metric.register("usable_f1")
class UsableF1(TallyMetric[Sequence[Pair]]):
    """
    A pair is `named` if its term or an alias has a gold term's bounds. It is `usable` if also its
    definition's characters overlap the gold one's with an F1 of 0.8 or more.
    """

    def compare(self, gold: Sequence[Pair], predicted: Sequence[Pair]) -> Tally:
        right: Counter[str] = Counter()
        for truth in gold:
            alike = [
                pair
                for pair in predicted
                if truth.term.place in [name.place for name in (pair.term, *pair.aliases)]
            ]
            right["named"] += bool(alike)
            right["usable"] += any(_overlap(truth, pair) >= USABLE_OVERLAP for pair in alike)
        counts = (Counter(named=len(pairs), usable=len(pairs)) for pairs in (predicted, gold))
        return Tally(right, *counts)

    def summarize(self, tally: Tally) -> dict[str, float]:
        return named("usable", tally.micro(["usable"])) | {"named_f1": tally.micro(["named"]).f1}


def _overlap(first: Pair, second: Pair) -> float:
    (start, end), (other_start, other_end) = first.definition.place, second.definition.place
    shared = min(end, other_end) - max(start, other_start)
    return 2 * shared / (end - start + other_end - other_start)
