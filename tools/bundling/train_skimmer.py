"""Fit the first pass to the training labels, and to the model's own labels of running text."""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from math import log
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from defext_allennlp.corpora.marked import from_marked_record
from defext_allennlp.glossary.proposers.skimmer import SKIMMER, cues
from tools.bundling.corpus import Record
from tools.bundling.regression import fit_logistic
from tools.bundling.training_data import first_pass, hard_passages, taught

# A statement is read from this probability up.
CUT = 0.06
INVERSE_PENALTY = 0.1
SCALE = 50


def main(folder: Path) -> None:
    records = [*first_pass(random.Random(0)), *hard_passages(), *taught()]
    inputs, targets = zip(*examples(records), strict=True)
    vectorizer = CountVectorizer(analyzer=list, min_df=3, dtype=np.float32)
    counts = vectorizer.fit_transform(inputs)
    weights, bias = fit_logistic(counts, np.array(targets), INVERSE_PENALTY)
    rounded = zip(vectorizer.get_feature_names_out(), np.rint(weights * SCALE), strict=True)
    stored = {
        "cut": round((log(CUT / (1 - CUT)) - bias) * SCALE),
        "weights": {cue: int(weight) for cue, weight in rounded if weight},
    }
    (folder / SKIMMER).write_text(json.dumps(stored, separators=(",", ":")))


def examples(records: Iterable[Record]) -> Iterator[tuple[set[str], float]]:
    """Each statement's cues, and the best score of a pair that it holds a part of."""
    for document, pairs, *_ in map(from_marked_record, records):
        for statement, own in cues(document):
            start, end = (
                document.sentences[statement[0]].start,
                document.sentences[statement[-1]].end,
            )
            scores = (
                pair.score
                for pair in pairs
                for span in (pair.term, pair.definition)
                if span.start < end and start < span.end
            )
            yield own, max(scores, default=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
