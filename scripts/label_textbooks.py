"""
Label running text with a trained model, to teach a smaller one. The output holds no text.

Each line is a section: its `book` and `id`, then `sentences` as [start, end, probability], `spans`
as [label, start, end, score] and `relations` as [label, source, target, score]. An interrupted run
goes on where it stopped.
"""

import argparse
import json
import lzma
from pathlib import Path

from tqdm import tqdm

from defext_allennlp.core.folders import corpora_folder
from defext_allennlp.corpora.files import find_files, read_lines
from defext_allennlp.extraction.archive import load_predictor
from defext_allennlp.preprocessing.segmentation import segment

# Low, so that doubtful definitions are kept, and a student can choose its own cut.
THRESHOLD = 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("output", type=Path, help="a .jsonl.xz file")
    parser.add_argument("--books", type=Path, default=corpora_folder() / "textbooks")
    options = parser.parse_args()

    sections = [
        (file.stem, json.loads(line))
        for file in find_files(options.books, "*.jsonl")
        for line in read_lines(file)
    ]
    partial = options.archive.with_name("textbook_labels.partial")
    lines = partial.read_text().split("\n")[:-1] if partial.exists() else []
    partial.write_text("".join(f"{line}\n" for line in lines))

    predictor = load_predictor(options.archive, threshold=THRESHOLD)
    for book, section in tqdm(sections[len(lines) :], unit="section"):
        [document] = predictor.predict_documents([segment(section["text"])])
        labels = {
            "book": book,
            "id": section["id"],
            "sentences": [[s.start, s.end, round(s.probability, 3)] for s in document.sentences],
            "spans": [[s.label, s.start, s.end, round(s.score, 3)] for s in document.spans],
            "relations": [
                [r.label, r.source, r.target, round(r.score, 3)] for r in document.relations
            ],
        }
        with partial.open("a") as file:
            print(json.dumps(labels, separators=(",", ":")), file=file)
    options.output.write_bytes(lzma.compress(partial.read_bytes()))
    partial.unlink()


if __name__ == "__main__":
    main()
