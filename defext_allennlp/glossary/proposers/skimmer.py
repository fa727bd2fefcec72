"""A cheap first pass, which spares the model the sentences that define nothing."""

import json
import re
from collections.abc import Iterator
from itertools import groupby, pairwise, repeat
from pathlib import Path

from defext_allennlp.core.document import Document
from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.inference.export_folder import opening

SKIMMER = "skimmer.json"

_FULL_STOP = re.compile(r"[.!?][\"”’')\]]*$")
_QUOTES = str.maketrans("“”‘’–", "\"\"''—")


def statements(passage: Document) -> Iterator[range]:
    """Runs of sentences that end in a full stop. So a heading or a list is never read alone."""
    start = 0
    for stop, sentence in enumerate(passage.sentences, 1):
        ending = passage.text[max(sentence.end - 4, sentence.start) : sentence.end]
        if _FULL_STOP.search(ending) or stop == len(passage.sentences):
            yield range(start, stop)
            start = stop


def cues(passage: Document) -> Iterator[tuple[range, set[str]]]:
    """Each statement's words, patterns such as "_ is a", and how the next one opens."""
    own = list(statements(passage))
    words = [
        [token.text.translate(_QUOTES) for n in statement for token in passage.sentences[n].tokens]
        for statement in own
    ]
    for statement, (current, following) in zip(own, pairwise([*words, []]), strict=True):
        lower = ["^", *map(str.lower, current), "$"]
        frame = ["^", *map(_frame, current), "$"]
        opening_words = [word.lower() for word in following[:6]]
        yield (
            statement,
            {
                *lower,
                *map(" ".join, pairwise(lower)),
                *map(" ".join, zip(frame, frame[1:], frame[2:], strict=False)),
                " ".join(frame[:4]),
                " ".join(frame[:5]),
                f"number {min(statement.start, 2)}",
                *(f"{opening_words[0]} > {word}" for word in opening_words),
            },
        )


def _frame(word: str) -> str:
    return "_" if word.isalpha() and word.lower() not in FUNCTION_WORDS else word.lower()


class Skimmer:
    """Logistic regression over `cues`. The weights are integers, so their order cannot matter."""

    def __init__(self, file: Path) -> None:
        with opening(file.parent):
            stored = json.loads(file.read_bytes())
            self._weights, self._cut = dict(stored["weights"]), int(stored["cut"])

    def worth_reading(self, passage: Document) -> Iterator[Document]:
        """Unbroken runs of the statements that may define, each with the one before it."""
        may_define = {statement: self._may_define(own) for statement, own in cues(passage)}
        with_next = zip(may_define, pairwise([*may_define.values(), False]), strict=True)
        for is_read, run in groupby(with_next, key=lambda item: any(item[1])):
            if is_read:
                read = [statement for statement, _ in run]
                yield passage.select(range(read[0].start, read[-1].stop))

    def _may_define(self, own: set[str]) -> bool:
        return sum(map(self._weights.get, own, repeat(0))) >= self._cut
