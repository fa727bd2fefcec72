"""What `defext extract` does with each stretch of text, in whichever process."""

from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Optional

from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD
from defext_allennlp.glossary.extractor import Extractor
from defext_allennlp.glossary.journal import stamp
from defext_allennlp.glossary.models import BUNDLED, load_model
from defext_allennlp.glossary.records import stretch_records
from defext_allennlp.glossary.stretches import Stretch
from defext_allennlp.inference.predictor import DocumentPredictor

Item = dict[str, Any]


@dataclass(frozen=True)
class Job:
    model: Optional[Path] = None
    threshold: Optional[float] = None
    # Prediction records, in place of entries.
    records: bool = False
    skim: bool = True
    threads: int = 0

    def __call__(self, stretch: Stretch) -> list[Item]:
        loaded = _load(self)
        if isinstance(loaded, Extractor):
            return [entry.to_json() for entry in loaded._entries(stretch)]
        return list(stretch_records(loaded, stretch))

    def check(self) -> None:
        """Say what is wrong with the model before any work begins."""
        _load(self)

    def identity(self) -> str:
        """All that the results depend on."""
        model = self.model or BUNDLED
        files = sorted(model.iterdir()) if model.is_dir() else [model]
        return repr([version("defext_allennlp"), replace(self, threads=0), *map(stamp, files)])


@lru_cache(maxsize=1)
def _load(job: Job) -> Extractor | DocumentPredictor:
    if job.records:
        return load_model(job.model, threshold=job.threshold, threads=job.threads)
    threshold = DEFAULT_THRESHOLD if job.threshold is None else job.threshold
    return Extractor.load(job.model, threshold=threshold, skim=job.skim, threads=job.threads)
