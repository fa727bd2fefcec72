from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def batch_by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Indices of like length, as many together as fit in `budget` when padded to the longest."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or lengths[index] * (len(batches[-1]) + 1) > budget:
            batches.append([])
        batches[-1].append(index)
    return batches


def map_in_batches(
    function: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    *,
    length: Callable[[Item], int],
    budget: int,
) -> list[Result]:
    """One result for each item, in order."""
    results: dict[int, Result] = {}
    for batch in batch_by_length(list(map(length, items)), budget):
        results.update(zip(batch, function([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]
