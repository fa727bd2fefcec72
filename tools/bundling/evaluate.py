"""Score a model's glossaries on the marked corpus's development texts."""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from defext_allennlp import Entry, Extractor
from tools.bundling.corpus import GENRES, Record, marked
from tools.bundling.scoring import Counts, count_glossary, count_usable


def score(
    extractor: Extractor,
    records: list[Record],
    count: Callable[[Record, Sequence[Entry]], Counts] = count_usable,
) -> Counts:
    return Counts.pooled(count(record, definitions(extractor, record)) for record in records)


def definitions(extractor: Extractor, record: Record) -> list[Entry]:
    return [entry for entry in extractor.extract(record["text"]) if entry.kind == "term"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", type=Path, help="default: the bundled model")
    parser.add_argument("--no-skim", dest="skim", action="store_false")
    options = parser.parse_args()
    every = Extractor.load(options.model, skim=options.skim)
    chosen = Extractor.load(options.model, skim=options.skim, key_terms=True)

    usable = {genre: score(every, marked(f"dev/model_labelled/{genre}")) for genre in GENRES}
    usable["all"] = Counts.pooled(usable.values())
    news = marked("dev/prose/*")
    junk = sum(len(definitions(every, record)) for record in news)
    figures = {
        "usable": {genre: counts.figures() for genre, counts in usable.items()},
        "key terms": score(chosen, marked("dev/textbooks/*"), count_glossary).figures(),
        "entries in 10,000 words of news": round(
            1e4 * junk / sum(len(record["text"].split()) for record in news), 1
        ),
    }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
