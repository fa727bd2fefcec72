from collections.abc import Iterable
from typing import Generic, TypeVar

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from defext_allennlp.evaluation.scoring import Scores, Tally

T = TypeVar("T")


def from_all_ranks(value: T) -> list[T]:
    """Every rank must call this at once, as they do when they reset their metrics."""
    if not is_distributed():
        return [value]
    values = [value] * torch.distributed.get_world_size()
    torch.distributed.all_gather_object(values, value)
    return values


def named(prefix: str, scores: Scores) -> dict[str, float]:
    return {f"{prefix}_{name}": value for name, value in scores._asdict().items()}


class TallyMetric(Metric, Generic[T]):
    """
    Compares predictions with the gold. In distributed training the running figure is one rank's,
    and the final one, from `get_metric(reset=True)`, is over all ranks.
    """

    supports_distributed = True

    def __init__(self) -> None:
        self.tally = Tally()

    def __call__(self, predictions: Iterable[T], gold: Iterable[T]) -> None:
        for predicted, truth in zip(predictions, gold, strict=True):
            self.tally += self.compare(truth, predicted)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        tally = self.tally
        if reset:
            tally = sum(from_all_ranks(tally), Tally())
            self.reset()
        return self.summarize(tally)

    def reset(self) -> None:
        self.tally = Tally()

    def compare(self, gold: T, predicted: T) -> Tally:
        raise NotImplementedError

    def summarize(self, tally: Tally) -> dict[str, float]:
        raise NotImplementedError
