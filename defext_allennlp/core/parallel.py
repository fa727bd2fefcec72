"""Work shared between processes, with the results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Optional, TypeVar

from defext_allennlp.core.errors import InputError

Note = TypeVar("Note")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough that no worker waits, and few enough that memory stays flat.
_AHEAD_PER_WORKER = 8


def map_in_order(
    function: Callable[[Task], Result], tasks: Iterable[tuple[Note, Optional[Task]]], workers: int
) -> Iterator[tuple[Note, Optional[Result]]]:
    """Each note with the result of its task, if it has one. Notes stay in this process."""
    if workers == 1:
        yield from ((note, None if task is None else function(task)) for note, task in tasks)
        return
    pending: deque[tuple[Note, Optional[Future]]] = deque()

    def oldest() -> tuple[Note, Optional[Result]]:
        note, future = pending.popleft()
        return note, future.result() if future else None

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        for note, task in tasks:
            pending.append((note, None if task is None else pool.submit(function, task)))
            if len(pending) > _AHEAD_PER_WORKER * workers:
                yield oldest()
        while pending:
            yield oldest()
    except BrokenExecutor:
        raise InputError("A worker was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ctrl-C is for the parent to handle. If it is killed, nothing else would stop this worker."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
