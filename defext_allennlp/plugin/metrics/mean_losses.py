from collections import Counter
from collections.abc import Iterable, Mapping

import torch

from defext_allennlp.plugin.metrics.tally_metric import from_all_ranks


class MeanLosses:
    """Each part of the loss per sentence, before its weight."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._totals: Counter[str] = Counter()

    def __call__(self, losses: Mapping[str, torch.Tensor], sentence_count: int) -> None:
        self._totals.update({name: loss.item() for name, loss in losses.items()})
        self._totals["sentences"] += sentence_count

    def get_metric(self, reset: bool) -> dict[str, float]:
        ranks = from_all_ranks(self._totals) if reset else [self._totals]
        if reset:
            self._totals = Counter()
        count = max(sum(totals["sentences"] for totals in ranks), 1)
        return {f"{name}_loss": sum(t[name] for t in ranks) / count for name in self._names}
