import multiprocessing
import subprocess
import sys

import pytest

from defext_allennlp import InputError
from defext_allennlp.core.parallel import map_in_order

# The tasks never end, so the program ends only if they are dropped.
INTERRUPTED = """
import multiprocessing, time
from defext_allennlp.core.parallel import map_in_order

try:
    for _ in map_in_order(time.sleep, enumerate([0, 1e6, 1e6, 1e6]), 2):
        raise KeyboardInterrupt
except KeyboardInterrupt:
    print(len(multiprocessing.active_children()))
"""


def test_results_come_in_order_with_their_notes():
    tasks = [(n, None if n % 3 else -n) for n in range(60)]
    assert list(map_in_order(abs, tasks, 2)) == [(n, None if n % 3 else n) for n in range(60)]
    assert not multiprocessing.active_children()


def test_an_interruption_does_not_wait_for_the_tasks_under_way():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, timeout=120)
    assert (done.stdout, done.stderr) == (b"0\n", b"")


def test_a_worker_s_death_is_named():
    with pytest.raises(InputError, match="A worker was killed"):
        list(map_in_order(exec, [(0, "import os; os._exit(9)")], 2))
