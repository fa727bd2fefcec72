from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_batches(
    function: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    *,
    length: Callable[[Item], int],
    budget: int,
) -> list[Result]:
    """
    One result for each item, in order. Items of like length go together, as many as fit in `budget`
    when padded to the longest.
    """
    lengths = list(map(length, items))
    batches: list[list[int]] = []
    for index in sorted(range(len(items)), key=lengths.__getitem__):
        if not batches or lengths[index] * (len(batches[-1]) + 1) > budget:
            batches.append([])
        batches[-1].append(index)
    results: dict[int, Result] = {}
    for batch in batches:
        results.update(zip(batch, function([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]
