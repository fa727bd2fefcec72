"""Fit the first pass to the teacher's labels and the corpora."""

import argparse
import json
from collections.abc import Iterator
from math import log
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from defext_allennlp.core.document import Sentence
from defext_allennlp.glossary.proposers.skimmer import SKIMMER, cues
from tools.bundling.regression import fit_logistic
from tools.bundling.student_data import labelled_documents, taught_paragraphs
from tools.bundling.textbooks import RANKER, TAGGER

# A sentence is read from this probability up.
CUT = 0.05
# The least probability of a sentence with a term in bold, whatever the teacher says.
WITH_KEY_TERM = 0.8
# The corpora are far denser in definitions than running text.
CORPUS_WEIGHT = 0.3
INVERSE_PENALTY = 0.1
SCALE = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the folder to add the skimmer to")
    folder = parser.parse_args().model

    sentences, targets, importance = zip(*_examples(), strict=True)
    vectorizer = CountVectorizer(analyzer=cues, min_df=4, dtype=np.float32)
    inputs = vectorizer.fit_transform(sentences)
    weights, bias = fit_logistic(inputs, np.array(targets), INVERSE_PENALTY, np.array(importance))
    rounded = zip(vectorizer.get_feature_names_out(), np.rint(weights * SCALE), strict=True)
    stored = {
        "cut": round((log(CUT / (1 - CUT)) - bias) * SCALE),
        "weights": {cue: int(weight) for cue, weight in rounded if weight},
    }
    (folder / SKIMMER).write_text(json.dumps(stored, separators=(",", ":")))


def _examples() -> Iterator[tuple[Sentence, float, float]]:
    for document, key_terms in taught_paragraphs(TAGGER, RANKER):
        keyed = set(map(document.sentence_index, key_terms))
        for index, sentence in enumerate(document.sentences):
            yield sentence, max(sentence.probability, WITH_KEY_TERM * (index in keyed)), 1
    for document in labelled_documents():
        yield from ((s, float(s.is_definition), CORPUS_WEIGHT) for s in document.sentences)


if __name__ == "__main__":
    main()
