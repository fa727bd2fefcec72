"""Fit the glossary ranker to an exported model, on chapters that its tagger has not seen."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from defext_allennlp.core.document import Document
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.models import load_model
from defext_allennlp.glossary.proposers import ranker
from defext_allennlp.glossary.proposers.features import describe, find_candidates
from defext_allennlp.glossary.proposers.weighing import CANDIDATE_THRESHOLD, TERM_LEAD
from defext_allennlp.glossary.stretches import split_stretches
from tools.bundling.regression import fit_logistic
from tools.bundling.scoring import Glossary, says_enough, spellings
from tools.bundling.textbooks import RANKER, read_chapters

INVERSE_PENALTY = 0.1
# The worth of the right term with other words than the author's, which may define it all the same.
TERM_ALONE = 0.3


class Example(NamedTuple):
    features: dict[str, float]
    target: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the folder to add the ranker to")
    folder = parser.parse_args().model

    model = load_model(folder, threshold=CANDIDATE_THRESHOLD, term_lead=TERM_LEAD)
    examples = []
    for chapter in tqdm(read_chapters(RANKER), unit="chapter"):
        for stretch in split_stretches(Source(None, chapter.text)):
            passages = model.predict_documents([segment(own.text) for own in stretch.passages])
            examples += make_examples(passages, chapter.glossary)
    np.savez(folder / ranker.RANKER, **fit(examples))


def make_examples(passages: Sequence[Document], glossary: Glossary) -> list[Example]:
    definitions = {name: e["definition"] for e in glossary for name in spellings(e["term"])}
    groups = find_candidates(passages)
    candidates = [candidate for group in groups for candidate in group]
    examples = []
    for candidate, features in zip(candidates, describe(passages, groups), strict=True):
        passage = passages[candidate.passage]
        own = passage.text_of(candidate.mention.definition)
        names = spellings(passage.text_of(candidate.headword.span)) & definitions.keys()
        targets = (1 if says_enough(own, definitions[name]) else TERM_ALONE for name in names)
        examples.append(Example(features, max(targets, default=0)))
    return examples


def fit(examples: Sequence[Example]) -> dict[str, np.ndarray]:
    """The arrays that `Ranker` reads, with the standardisation folded in."""
    names = list(examples[0].features)
    inputs = np.array([list(example.features.values()) for example in examples], dtype=float)
    targets = np.array([example.target for example in examples])
    mean, scale = inputs.mean(axis=0), 1 / np.maximum(inputs.std(axis=0), 0.2)

    weights, bias = fit_logistic((inputs - mean) * scale, targets, INVERSE_PENALTY)
    weights *= scale
    return {"names": np.array(names), "features": weights, "bias": bias - weights @ mean}


if __name__ == "__main__":
    main()
