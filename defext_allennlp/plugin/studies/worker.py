"""Trains and scores one run of a study, in a process of its own."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules
from filelock import FileLock

from defext_allennlp.core.output import open_output
from defext_allennlp.evaluation.figures import flatten, measure
from defext_allennlp.evaluation.predictions import FILE_NAME, Predictions
from defext_allennlp.plugin.archives import load_predictor
from defext_allennlp.plugin.studies.runs import JOB, TRAINING, Result

_TESTED = ("tagging", "span", "span_overlap", "sentence")


def _train(job: dict[str, Any], folder: Path) -> None:
    # Ctrl-C also leaves a model.tar.gz, but no metrics.
    if (folder / "metrics.json").exists() and (folder / "model.tar.gz").exists():
        return
    params = Params(job["config"])
    if can_recover := any(folder.glob("training_state_*.th")):
        # A study that has moved has new paths, which AllenNLP would take for a new config.
        params.to_file(folder / "config.json")
    else:
        shutil.rmtree(folder, ignore_errors=True)
    train_model(params, folder, recover=can_recover, file_friendly_logging=True)


def _score(job: dict[str, Any], folder: Path) -> Result:
    predictor = load_predictor(folder / "model.tar.gz", needs_spans=False, is_trusted=True)

    def predict(role: str) -> Predictions:
        return Predictions.make(predictor, predictor.read_labelled(job["paths"][role]))

    scored = predict("scored")
    scored.write(folder.parent / FILE_NAME)
    figures = measure(scored.scored_gold(), scored.predicted)
    training = json.loads((folder / "metrics.json").read_bytes())
    result = {
        "fingerprint": job["fingerprint"],
        "best_epoch": training.get("best_epoch"),
        "figures": flatten(figures),
        "labels": scored.label_sets(),
    }
    if "dev" in job["paths"]:
        dev = predict("dev")
        result["dev_figures"] = flatten(measure(dev.scored_gold(), dev.predicted))
    if job["by_document"]:
        result["counts"] = {n: figures[n].counts().tolist() for n in _TESTED if n in figures}
    if "test" in job["paths"]:
        sentences = (s for document in predict("test").predicted for s in document.sentences)
        result["test_probabilities"] = [round(s.probability or 0, 4) for s in sentences]
    return result


def main(work: Path) -> None:
    job = json.loads((work / JOB).read_bytes())
    for package in job["packages"]:
        import_module_and_submodules(package)
    # The worker of a study that was killed may still be at it.
    with FileLock(work / "lock"):
        if Path(job["result"]).exists():
            return
        _train(job, work / TRAINING)
        result = _score(job, work / TRAINING)
        with open_output(Path(job["result"])) as file:
            print(json.dumps(result, separators=(",", ":")), file=file)
        for checkpoint in (work / TRAINING).glob("*.th"):
            checkpoint.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
