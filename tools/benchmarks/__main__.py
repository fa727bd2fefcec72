import argparse
import json
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import benchmarks
from tools.benchmarks.extraction import cold_start, scale, throughput
from tools.benchmarks.formats import formats
from tools.benchmarks.tagging import tagging

SUITES = {suite.__name__: suite for suite in (throughput, cold_start, tagging, scale, formats)}


def processor() -> str:
    facts = dict(re.findall(r"(?m)^(.+?)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    flags = {"amx_bf16", "avx512_bf16", "avx512_vnni"}.intersection(facts.get("flags", "").split())
    name = f"{facts.get('model name')}, family {facts.get('cpu family')}"
    return ", ".join([name, f"{len(os.sched_getaffinity(0))} cores", *sorted(flags)])


def main() -> None:
    parser = argparse.ArgumentParser(description=benchmarks.__doc__)
    parser.add_argument("suites", nargs="*", choices=SUITES, help="default: all")
    figures = {}
    for name in parser.parse_args().suites or SUITES:
        with TemporaryDirectory() as folder:
            figures[name] = {"processor": processor()} | SUITES[name](Path(folder))
    print(json.dumps(figures, indent=2))


main()
