"""
Label the textbooks with a large model, to teach the small one. The output holds no text.

Each line is a paragraph: its `book`, the `id` of its section, and its `start` and `end` there.
Then, with offsets into the paragraph, `sentences` as [start, end, probability], `spans` as
[label, start, end, score] and `relations` as [label, source, target, score].
"""

import argparse
import json
import lzma
from pathlib import Path

from tqdm import tqdm

from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.models import load_model
from tools.bundling.textbooks import DEV, RANKER, TAGGER, paragraphs, read_chapters

LABELS = Path(__file__).with_name("textbook_labels.jsonl.xz")

# Low, so that doubtful definitions are kept, and a student can choose its own cut.
THRESHOLD = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="an archive or, faster, an exported model")
    parser.add_argument("--output", type=Path, default=LABELS)
    options = parser.parse_args()

    model = load_model(options.model, threshold=THRESHOLD)
    chapters = read_chapters(TAGGER, RANKER, DEV)
    lines = []
    for book, section in tqdm([(c.book, s) for c in chapters for s in c.sections], unit="section"):
        own = list(paragraphs(section))
        documents = model.predict_documents([segment(paragraph[0]) for paragraph in own])
        for paragraph, found in zip(own, documents, strict=True):
            labels = {
                "book": book,
                "id": section["id"],
                "start": paragraph.start(),
                "end": paragraph.end(),
                "sentences": [[s.start, s.end, round(s.probability, 3)] for s in found.sentences],
                "spans": [[s.label, s.start, s.end, round(s.score, 3)] for s in found.spans],
                "relations": [
                    [r.label, r.source, r.target, round(r.score, 3)] for r in found.relations
                ],
            }
            lines.append(json.dumps(labels, separators=(",", ":")) + "\n")
    options.output.write_bytes(lzma.compress("".join(lines).encode()))


if __name__ == "__main__":
    main()
