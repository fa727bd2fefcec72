"""Write the teacher's or the student's passes of training data into the folder that is named."""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path

from tools.bundling.corpus import LABELS, Record, by_id, excerpt, marked, read_records

TAUGHT = LABELS / "taught.jsonl.xz"

_FICTION_PARAGRAPHS = 120
_SEEN_AGAIN = 0.93
_REVISED = 2000
_EMPHASIS_RATE = 0.25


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


def later_passages() -> list[Record]:
    """Chosen, or written, for where the teacher fails."""
    return [*map(with_text, own_labels("teacher_doubts.jsonl")), *own_labels("later_*")]


def running_text() -> list[Record]:
    """Paragraphs that the teacher had labelled, labelled again, and others that may define."""
    return list(map(with_text, [*own_labels("reviewed.jsonl"), *own_labels("likely.jsonl")]))


def taught() -> list[Record]:
    """Running text with the teacher's labels, but for the paragraphs that it learned or doubted."""
    known = defaultdict(list)
    for record in [*marked("train/model_labelled/*"), *own_labels("*doubt*.jsonl")]:
        file, name, start, end = record["from"]
        known[file, name].append((start, end))

    def is_known(file: str, name: str, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in known[file, name])

    return [with_text(own) for own in read_records(TAUGHT) if not is_known(*own["from"])]


def every_passage() -> list[Record]:
    """Each once, with its best labels."""
    labelled = [*first_pass(random.Random(0)), *hard_passages(), *later_passages(), *running_text()]
    known = {record["text"] for record in labelled}
    return [*labelled, *(record for record in taught() if record["text"] not in known)]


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


def with_rare_emphasis(record: Record, draws: random.Random) -> Record:
    is_shown = draws.random() < _EMPHASIS_RATE
    return with_emphasis(record, draws) if is_shown else record | {"bold": [], "italic": []}


def teacher_pass(number: int, draws: random.Random) -> list[Record]:
    return [with_emphasis(own, draws) for own in (first_pass, second_pass)[number - 1](draws)]


def student_pass(number: int, draws: random.Random) -> list[Record]:
    """First what the teacher learned and labelled, and then mostly what it never saw."""
    known = [*first_pass(draws), *hard_passages()]
    if number == 1:
        records = [*known, *taught()[::3]]
    else:
        revised = draws.sample([record for record in known if record["pairs"]], _REVISED)
        records = [*revised, *later_passages(), *running_text()[number % 2 :: 2]]
    return [with_rare_emphasis(record, draws) for record in records]


def main() -> None:
    passes = {"teacher": [teacher_pass] * 2, "student": [student_pass] * 3}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learner", choices=passes)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for number, choose in enumerate(passes[options.learner], 1):
        draws = random.Random(number)
        records = choose(number, draws)
        draws.shuffle(records)
        lines = "".join(json.dumps(record) + "\n" for record in records)
        (options.folder / f"{number}.jsonl").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main()
