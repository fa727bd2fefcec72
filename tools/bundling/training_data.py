"""Write the bundled model's two passes of training data into the folder that is named."""

import json
import random
import re
import sys
from pathlib import Path

from tools.bundling.corpus import LABELS, Record, by_id, excerpt, marked, read_records

TAUGHT = LABELS / "taught.jsonl.xz"

_FICTION_PARAGRAPHS = 120
_SEEN_AGAIN = 0.93


def first_pass(draws: random.Random) -> list[Record]:
    labelled = map(with_text, marked("train/model_labelled/*"))
    return [*labelled, *own_labels("written_*"), *fiction(draws)]


def second_pass(draws: random.Random) -> list[Record]:
    """Harder passages, in the place of some that the first pass has taught already."""
    seen = [
        record
        for record in first_pass(draws)
        if draws.random() < (_SEEN_AGAIN if record["pairs"] else _SEEN_AGAIN / 2)
    ]
    return [*seen, *hard_passages()]


def hard_passages() -> list[Record]:
    return [*map(with_text, own_labels("doubtful.jsonl")), *own_labels("hard_*")]


def taught() -> list[Record]:
    return list(map(with_text, read_records(TAUGHT)))


def own_labels(pattern: str) -> list[Record]:
    return [record for file in sorted(LABELS.glob(pattern)) for record in read_records(file)]


def with_text(labels: Record) -> Record:
    file, name, start, end = labels["from"]
    return excerpt(by_id(f"train/{file}")[name], start, end) | {"pairs": labels["pairs"]}


def fiction(draws: random.Random) -> list[Record]:
    paragraphs = [
        excerpt(story, *paragraph.span()) | {"pairs": []}
        for story in marked("train/prose/*")
        for paragraph in re.finditer(r"(?m)^.{60,500}$", story["text"])
    ]
    return draws.sample(paragraphs, _FICTION_PARAGRAPHS)


def with_emphasis(record: Record, draws: random.Random) -> Record:
    """Some authors set their terms in bold, and some in italics."""
    style = draws.choice(["bold", "italic"])
    terms = [*record["key_terms"], *record.get("unsure", ())]
    return record | {style: [*record.get(style, ()), *terms]}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, choose in enumerate([first_pass, second_pass], 1):
        draws = random.Random(number)
        records = [with_emphasis(record, draws) for record in choose(draws)]
        draws.shuffle(records)
        lines = "".join(json.dumps(record) + "\n" for record in records)
        (folder / f"{number}.jsonl").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
