"""Fit, on the development texts, the curve that turns an exported model's scores into chances."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.inference.export_folder import MANIFEST, read_manifest
from defext_allennlp.inference.exported_pointer import ExportedPointer, evidence
from tools.bundling.corpus import marked
from tools.bundling.scoring import is_usable, key, labelled_definitions


def judged(model: ExportedPointer) -> Iterator[tuple[np.ndarray, bool]]:
    for record in marked("dev/model_labelled/*"):
        gold = labelled_definitions(record)
        passages = [segment(passage.text) for passage in split_passages(record["text"])]
        for passage, pairs in zip(passages, model.find_pairs(passages), strict=True):
            for pair in pairs:
                names = (key(passage.text_of(name)) for name in (pair.term, *pair.aliases))
                wanted = [own for name in names for own in gold.get(name, ())]
                given = passage.text_of(pair.definition)
                yield evidence(pair), any(is_usable(given, own) for own in wanted)


def main(folder: Path) -> None:
    inputs, targets = zip(*judged(ExportedPointer(folder, {})), strict=True)
    fitted = LogisticRegression(alpha=0.1).fit(inputs, targets)
    curve = np.r_[fitted.coef_[0], fitted.intercept_]
    settings = read_manifest(folder) | {"calibration": curve.round(3).tolist()}
    (folder / MANIFEST).write_text(json.dumps(settings), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
