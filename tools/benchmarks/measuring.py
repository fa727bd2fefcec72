"""Each case runs in a process of its own, so that its peak memory is its own."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

Figures = dict[str, float]

DEFEXT, ALLENNLP = (Path(sys.executable).with_name(name) for name in ("defext", "allennlp"))


def run_command(*command: object) -> tuple[Figures, str]:
    with TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=log)
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read().decode()[-3000:]}")
    return {"seconds": round(seconds, 2), "peak_mb": usage.ru_maxrss // 1024}, output


def run_case(case: Callable[..., Figures], *arguments: object) -> Figures:
    program = (
        f"import json, sys, {case.__module__} as cases; "
        f"print(json.dumps(cases.{case.__name__}(*sys.argv[1:])))"
    )
    process, output = run_command(sys.executable, "-c", program, *arguments)
    return json.loads(output.splitlines()[-1]) | {"peak_mb": process["peak_mb"]}


def words_per_second(work: Callable[[], object], words: int) -> int:
    """The median of three runs, after one to warm up."""
    times = []
    for _ in range(4):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return round(words / median(times[1:]))
