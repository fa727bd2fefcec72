"""Plant faults in contracts and laws, one at a time, and print how many `defext check` finds."""

import argparse
import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.rules import check_sources
from defext_allennlp.glossary.term_key import term_key

NEW_TERMS = ("Spare Part", "Holdover Period", "Harbour Dues", "standby crew", "Ballast")
MISSING = ("undefined", "dangling-reference", "unexpanded-abbreviation")
MEANINGS = ("the sum of nine crowns", "any vessel that lies at the north quay")
# The checker's own patterns are not used, so that it cannot choose its own tests.
MEANS = re.compile(r"[”\"’'] (?:shall )?means?\b")
POINTS = re.compile(
    r"[”\"’'] (?:is defined|has the meaning)[a-z ]* in (?i:section|clause) "
    r"(\d+(?:\.\d+)*+)(?! of|[(\w])"
)


class Fault(NamedTuple):
    kind: str
    rules: tuple[str, ...]
    term: str
    text: str


def faults(text: str, key_terms: list[list[int]], chance: random.Random) -> Iterator[Fault]:
    numbers = sorted(set(re.findall(r"(?m)^(\d+)\.", text)))
    for start, end in key_terms:
        term = text[start:end]
        first, last = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
        without = None
        if MEANS.match(text, end) and text[first:last].endswith((".", ";", "and")):
            is_alone = sum(first <= other < last for other, _ in key_terms) == 1
            without = text[:first] + text[last:] if is_alone else None
            for kind, rule, name in (
                ("add an unused definition", "unused", chance.choice(NEW_TERMS)),
                ("define a term twice", "conflict", term),
            ):
                opening = text[first:start] if is_alone else "“"
                added = f"\n\n{opening}{name}{text[end]} means {chance.choice(MEANINGS)}."
                # After "For the purposes of this definition", a new paragraph is another scope.
                if is_alone or rule == "unused" or "of this" not in text[first:start][-60:]:
                    yield Fault(kind, (rule,), name, text[:last] + added + text[last:])
            added = f"\n\n“{term}” has the meaning given in section 88."
            yield Fault("add a false pointer", ("dangling-reference",), term, text + added)
        elif text[end + 1 : end + 2] == ")" and (bracket := text.rfind("(", start - 12, start)) > 0:
            without = text[: bracket - 1] + text[end + 2 :]
        elif pointer := POINTS.match(text, end):
            others = [own for own in numbers if own != pointer[1].partition(".")[0]]
            wrong = chance.choice(["88", *chance.sample(others, min(len(others), 1))])
            broken = text[: pointer.start(1)] + wrong + text[pointer.end(1) :]
            name = next(text[a:b] for a, b in sorted(key_terms) if first <= a)
            yield Fault("break a reference", ("dangling-reference",), name, broken)
        # If nothing uses the term, or it is defined again, to delete it is no fault.
        quoted = rf"[“\"‘]{re.escape(term)}[,.]?[”\"’](?:\)| means)"
        if (
            without
            and re.search(rf"\b{re.escape(term)}", without)
            and not re.search(quoted, without)
        ):
            kind = "delete a definition" + (", lower-case term" if term[0].islower() else "")
            yield Fault(kind, MISSING, term, without)


def check(name: str, text: str) -> list[Finding]:
    return check_sources([Source(name, text)])


def found(findings: list[Finding], fault: Fault) -> int:
    key = term_key(fault.term)
    return sum(own.rule in fault.rules and term_key(own.term) == key for own in findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="marked text, as *.jsonl.gz")
    parser.add_argument("--most", type=int, default=5, help="faults of a kind in one text")
    parser.add_argument("--texts", type=int, help="of each file (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=int, default=0, help="print so many findings to judge")
    parser.add_argument("--misses", action="store_true", help="print the faults that were missed")
    options = parser.parse_args()
    chance, untouched = random.Random(options.seed), []
    for file in options.files:
        tally: Counter[tuple[str, bool]] = Counter()
        lines = gzip.decompress(file.read_bytes()).splitlines()[: options.texts]
        for record in map(json.loads, lines):
            name, text = record["id"], record["text"]
            before = check(name, text)
            untouched += [(finding, text) for finding in before]
            planted, counts = list(faults(text, record["key_terms"], chance)), Counter[str]()
            for fault in chance.sample(planted, len(planted)):
                counts[fault.kind] += 1
                if counts[fault.kind] <= options.most:
                    is_found = found(check(name, fault.text), fault) > found(before, fault)
                    tally[fault.kind, is_found] += 1
                    if options.misses and not is_found:
                        print(f"missed in {name}: {fault.kind}: {fault.term}")
        for kind in sorted({kind for kind, _ in tally}):
            total = tally[kind, True] + tally[kind, False]
            print(f"| {file.name} | {kind} | {tally[kind, True]} of {total} |")
    print("Untouched:", dict(Counter(finding.rule for finding, _ in untouched)))
    for finding, text in chance.sample(untouched, min(options.sample, len(untouched))):
        around = " ".join(text[max(finding.span[0] - 60, 0) : finding.span[1] + 60].split())
        print(f"{finding.source}: {finding.rule}: {finding.message}\n    {around}")


if __name__ == "__main__":
    main()
