"""Score a model's glossaries on the development chapters and sentences, at each threshold."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from tqdm import tqdm

from defext_allennlp import Extractor
from defext_allennlp.corpora.splits import read_documents
from tools.bundling.scoring import Counts, count
from tools.bundling.styles import read_styles
from tools.bundling.textbooks import DEV, read_chapters

THRESHOLDS = (0.1, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", type=Path, help="default: the bundled model")
    parser.add_argument("--no-skim", dest="skim", action="store_false")
    options = parser.parse_args()
    extractor = Extractor.load(options.model, threshold=min(THRESHOLDS), skim=options.skim)

    counts = defaultdict(lambda: defaultdict(list))
    for chapter in tqdm(read_chapters(DEV), unit="chapter"):
        entries = extractor.extract(chapter.text)
        for threshold in THRESHOLDS:
            kept = [entry for entry in entries if entry.score >= threshold]
            own = count(kept, chapter.glossary)
            counts["textbooks"][threshold].append(own)
            counts["terms alone"][threshold].append(count(kept, chapter.glossary, terms_only=True))
            counts[chapter.book][threshold].append(own)

    lone = [(f"{document.group} sentences", document) for document in read_styles("dev")]
    lone += [(f"{n} sentences", d) for n in ("wcl", "w00") for d in read_documents(f"{n}:dev", n)]
    for name, document in tqdm(lone, unit="sentence"):
        best = max((entry.score for entry in extractor.extract(document.text)), default=0)
        is_gold = any(sentence.is_definition for sentence in document.sentences)
        for threshold in THRESHOLDS:
            is_found = best >= threshold
            counts[name][threshold].append(Counts(is_gold and is_found, is_gold, is_found))

    figures = {
        name: {threshold: Counts.pooled(own).figures() for threshold, own in rows.items()}
        for name, rows in counts.items()
    }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
