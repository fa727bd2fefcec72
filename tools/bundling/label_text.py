"""Let a model label running text, for a student or a gate. It keeps offsets and scores."""

import argparse
import json
import lzma
import random
import re
from collections.abc import Iterator
from pathlib import Path

from more_itertools import chunked
from tqdm import tqdm

from defext_allennlp.core.pairs import Pair
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.models import load_model
from tools.bundling.corpus import Record, corpus_files, marked
from tools.bundling.training_data import TAUGHT

SHARES = {"textbooks": 0.45, "technical": 0.3, "maths": 0.13, "legal": 0.1, "prose": 0.02}


def paragraphs(genre: str, words: float) -> Iterator[tuple[list, str]]:
    """A sample of about that many words, each paragraph with the place that it is from."""
    found = [
        ([file, record["id"], *match.span()], match[0])
        for file in corpus_files(f"train/{genre}")
        for record in marked(f"train/{file}")
        for match in re.finditer(r"(?m)^\S.{20,1500}$", record["text"])
    ]
    random.Random(0).shuffle(found)
    while found and words > 0:
        words -= len(found[-1][1].split())
        yield found.pop()


def labels(place: list, pairs: list[Pair]) -> Record:
    return {
        "from": place,
        "pairs": [
            {
                "term": pair.term.place,
                "definition": pair.definition.place,
                "aliases": [alias.place for alias in pair.aliases],
                "score": round(pair.term.score or 0, 2),
            }
            for pair in pairs
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", type=Path, help="default: the bundled model")
    parser.add_argument("--words", type=int, default=600_000)
    options = parser.parse_args()
    model = load_model(options.model)
    chosen = [own for g, share in SHARES.items() for own in paragraphs(g, share * options.words)]
    random.Random(0).shuffle(chosen)
    with lzma.open(TAUGHT, "wt") as output:
        for batch in chunked(tqdm(chosen, unit="paragraph"), 200):
            found = model.find_pairs([segment(text) for _, text in batch])
            for (place, _), pairs in zip(batch, found, strict=True):
                print(json.dumps(labels(place, pairs)), file=output)


if __name__ == "__main__":
    main()
