"""
Running a study. Each run leaves `NAME.json` in the study's folder, and that file alone says that
the run is done. Its data, log, model and predictions are in `runs/NAME/`.
"""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tqdm import tqdm

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.plugin.studies.configs import Config

JOB, LOG, TRAINING = "job.json", "log.txt", "training"

Result = dict[str, Any]


@dataclass(frozen=True)
class Run:
    name: str
    config: Config
    # JSONL for "train" and "scored". Perhaps for "dev" (early stopping) and "test" (predicted).
    data: Mapping[str, str]
    # Keep each scored document's counts, for a bootstrap.
    by_document: bool = False

    @cached_property
    def fingerprint(self) -> str:
        """The data counts, and not where it lies, so that a study can move."""
        settings = {key: value for key, value in self.config.items() if "data_path" not in key}
        return hashlib.sha256(
            json.dumps([settings, self.data], sort_keys=True).encode()
        ).hexdigest()


@dataclass(frozen=True)
class Study:
    folder: Path
    workers: int = 1
    packages: Sequence[str] = ()

    def complete(self, runs: Sequence[Run]) -> dict[str, Result]:
        """The results by name. A run that fails is reported, and left out."""
        for run in runs:
            self.refuse_if_changed(run)
        waiting = [run for run in runs if not self._result(run).exists()]
        active: dict[subprocess.Popen, Run] = {}
        with tqdm(
            total=len(runs), initial=len(runs) - len(waiting), unit="run", disable=None
        ) as bar:
            try:
                while waiting or active:
                    while waiting and len(active) < self.workers:
                        run = waiting.pop(0)
                        active[self._start(run)] = run
                    time.sleep(0.2)
                    for process in [each for each in active if each.poll() is not None]:
                        bar.write(self._outcome(active.pop(process)), file=sys.stderr)
                        bar.update()
                    bar.set_postfix_str(", ".join(map(self._progress, active.values())))
            finally:
                for process in active:
                    process.kill()
                    process.wait()
        return {run.name: _read(self._result(run)) for run in runs if self._result(run).exists()}

    def _result(self, run: Run) -> Path:
        return self.folder / f"{run.name}.json"

    def work(self, run: Run) -> Path:
        return self.folder / "runs" / run.name

    def refuse_if_changed(self, run: Run) -> None:
        # A run that failed before it had learned anything may be mended and tried again.
        has_weights = any(f.suffix in (".th", ".gz") for f in (self.work(run) / TRAINING).glob("*"))
        for file in [self._result(run)] + [self.work(run) / JOB] * has_weights:
            if file.exists() and _read(file).get("fingerprint") != run.fingerprint:
                raise InputError(
                    f"{file} is from another config, other data or other folds. "
                    f"Name another folder with -o, or remove {self.folder}."
                )

    def _start(self, run: Run) -> subprocess.Popen:
        work = self.work(run).absolute()
        paths = {role: str(work / f"{role}.jsonl") for role in run.data}
        job = {
            "fingerprint": run.fingerprint,
            "config": run.config
            | {"train_data_path": paths["train"], "validation_data_path": paths.get("dev")},
            "paths": paths,
            "by_document": run.by_document,
            "packages": list(self.packages),
            "result": str(self._result(run).absolute()),
        }
        texts = {paths[role]: text for role, text in run.data.items()}
        for path, text in (texts | {str(work / JOB): json.dumps(job, indent=2)}).items():
            with open_output(Path(path)) as file:
                file.write(text)

        threads = str(max((os.cpu_count() or 1) // self.workers, 1))
        shares = {"OMP_NUM_THREADS": threads} if self.workers > 1 else {}
        # Training takes over a process's logging, and a crash must lose no other run.
        command = [sys.executable, "-m", f"{__package__}.worker", str(work)]
        with (work / LOG).open("ab") as log:
            return subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=shares | os.environ
            )

    def _progress(self, run: Run) -> str:
        epochs = list((self.work(run) / TRAINING).glob("metrics_epoch_*.json"))
        return f"{run.name}: epochs done {len(epochs)}"

    def _outcome(self, run: Run) -> str:
        if self._result(run).exists():
            return f"{run.name} is done."
        log = self.work(run) / LOG
        last_line = log.read_text(errors="replace").rstrip().rpartition("\n")[2]
        return f"{run.name} failed. The end of {log}: {last_line[-300:]}"


def _read(file: Path) -> Result:
    try:
        return dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError):
        raise InputError(f"{file} is damaged. Remove it, and that run is done again.") from None
