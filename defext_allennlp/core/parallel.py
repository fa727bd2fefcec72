"""Work shared between processes, with the results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from typing import Any, Optional, TypeVar

from defext_allennlp.core.errors import InputError

Note = TypeVar("Note")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough that no worker waits, and few enough that memory stays flat.
_AHEAD_PER_WORKER = 8

# A worker's own copy of the function, which may keep a model loaded from task to task.
_function: Callable[[Any], Any]
# Held by a worker between tasks. If it died while sending a result, the pool would wait for ever.
_between_tasks = threading.Lock()


def map_in_order(
    function: Callable[[Task], Result], tasks: Iterable[tuple[Note, Optional[Task]]], workers: int
) -> Iterator[tuple[Note, Optional[Result]]]:
    """
    Each note with the result of its task, if it has one. Notes stay in this process. On an error
    or Ctrl-C, the tasks that are under way are dropped at once.
    """
    if workers == 1:
        yield from ((note, None if task is None else function(task)) for note, task in tasks)
        return
    pending: deque[tuple[Note, Optional[Future]]] = deque()

    def oldest() -> tuple[Note, Optional[Result]]:
        note, future = pending.popleft()
        return note, future.result() if future else None

    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (function, watched))
    try:
        for note, task in tasks:
            pending.append((note, None if task is None else pool.submit(_work, task)))
            if len(pending) > _AHEAD_PER_WORKER * workers:
                yield oldest()
        while pending:
            yield oldest()
    except BrokenExecutor:
        raise InputError("A worker was killed, perhaps for lack of memory.") from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        watched.close()


def _start_worker(function: Callable[[Any], Any], watched: Connection) -> None:
    """Ctrl-C is for the parent, which then closes its end of the pipe. So does its death."""
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _between_tasks.acquire()
    threading.Thread(target=_exit_when_closed, args=[watched], daemon=True).start()


def _exit_when_closed(watched: Connection) -> None:
    wait([watched])
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive() and not _between_tasks.acquire(timeout=0.1):
        pass
    os._exit(1)


def _work(task: Any) -> Any:
    _between_tasks.release()
    try:
        return _function(task)
    finally:
        _between_tasks.acquire()
