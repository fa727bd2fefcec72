from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_batches(
    function: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    *,
    length: Callable[[Item], int],
    budget: int,
    threads: int = 1,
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

    def run(batch: list[int]) -> list[tuple[int, Result]]:
        return list(zip(batch, function([items[index] for index in batch]), strict=True))

    with ThreadPoolExecutor(threads) as pool:
        done = (pool.map if threads > 1 else map)(run, batches)
        results = dict(pair for batch in done for pair in batch)
    return [results[index] for index in range(len(items))]
