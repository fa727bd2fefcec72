"""DeftEval's official scores, with intervals, and again for the sentences that train lacks."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Optional

from defext_allennlp.core.bio import OUTSIDE, tags_for
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFTEVAL_LABELS, DEFTEVAL_RELATIONS
from defext_allennlp.corpora import deft
from defext_allennlp.corpora.deft_sentences import read_sentence_windows
from defext_allennlp.corpora.files import find_files
from defext_allennlp.evaluation.bootstrap import f1_counts, f1_interval
from defext_allennlp.evaluation.scoring import POSITIVE, Tally

_TAGS = tags_for(DEFTEVAL_LABELS)
_LABELS = {1: [POSITIVE], 2: _TAGS, 3: list(DEFTEVAL_RELATIONS)}

Words = tuple[str, ...]


class Answer(NamedTuple):
    """What one row of a file says."""

    line: int
    text: str
    window: int
    sentence_number: int
    sentence: Words
    label: Optional[str]
    # Root id and tag id, in subtask 3. Elsewhere a row's place identifies its answer.
    link: Optional[tuple[str, str]] = None


class Comparison(NamedTuple):
    file: str
    gold: Answer
    predicted: Answer


def score_submission(
    subtask: int, gold: Path, predicted: Path, train_sentences: Optional[Collection[Words]] = None
) -> dict[str, Any]:
    comparisons = list(_compare(subtask, gold, predicted))
    if not comparisons:
        raise InputError(f"{gold} holds no rows.")
    report = {"subtask": subtask} | _report(subtask, comparisons)
    if train_sentences is not None:
        unseen = [c for c in comparisons if c.gold.sentence not in train_sentences]
        report["unseen"] = _report(subtask, unseen) if unseen else {"sentences": 0}
    return report


def _compare(subtask: int, gold: Path, predicted: Path) -> Iterator[Comparison]:
    for gold_file in find_files(gold, "*.deft"):
        file = predicted / gold_file.name if predicted.is_dir() else predicted
        if gold.is_dir() and not predicted.is_dir():
            raise InputError(f"{predicted} is not a folder.")
        truths = _read(subtask, gold_file, is_gold=True)
        for truth, answer in zip_longest(truths, _read(subtask, file, is_gold=False)):
            if truth is None or answer is None:
                amount = "more" if answer else "fewer"
                raise InputError(f"{file} has {amount} rows than {gold_file}.")
            if truth.text.split() != answer.text.split():
                raise InputError(
                    f"{file}, line {answer.line}: found {answer.text!r} where the gold has "
                    f"{truth.text!r}. Predict from the same files that you score against."
                )
            yield Comparison(gold_file.name, truth, answer)


def _read(subtask: int, file: Path, *, is_gold: bool) -> Iterator[Answer]:
    if subtask == 1:
        yield from _read_sentence_answers(file)
        return
    for window, sentences in enumerate(deft.read_windows(file)):
        for rows in sentences:
            words = tuple(row.token for row in rows)
            for row in rows:
                label, nothing = (
                    (row.tag, OUTSIDE) if subtask == 2 else (row.relation, deft.NO_RELATION)
                )
                if label is None:
                    columns = 5 if subtask == 2 else 8
                    raise InputError(f"{file}: subtask {subtask} needs {columns} columns.")
                if not is_gold and label not in (*_LABELS[subtask], nothing):
                    raise InputError(
                        f"{file}, line {row.line}: subtask {subtask} has no '{label}'."
                    )
                link = (str(row.root_id), str(row.tag_id)) if subtask == 3 else None
                scored = label if row.tag in _TAGS else None
                yield Answer(row.line, row.token, window, rows[0].line, words, scored, link)


def _read_sentence_answers(file: Path) -> Iterator[Answer]:
    for window, rows in enumerate(read_sentence_windows(file)):
        for row in rows:
            if row.label is None:
                raise InputError(f"{file}, line {row.line}: expected a tab and then 0 or 1.")
            label = POSITIVE if row.label else None
            yield Answer(row.line, row.text, window, row.line, tuple(row.sentences[-1]), label)


def _report(subtask: int, comparisons: Sequence[Comparison]) -> dict[str, Any]:
    labels = _LABELS[subtask]
    # The official scorer pools links without their file's name, so equal ids in two files merge.
    official = _tally_windows(comparisons, lambda c, answer: answer.link or (c.file, c.gold.line))
    total = sum(official, Tally())
    report: dict[str, Any] = {
        "sentences": len({(c.file, c.gold.sentence_number) for c in comparisons})
    }
    report |= _figures(official, labels, macro=True)
    if subtask == 3:
        by_file = _tally_windows(comparisons, lambda c, answer: (c.file, answer.link))
        report |= {"micro": _figures(by_file, labels, macro=False)}
    if subtask > 1:
        by_label = {
            label: {"f1": round(total.micro([label]).f1, 6), "gold": total.gold[label]}
            for label in labels
        }
        report |= {"labels": by_label}
    return report


def _tally_windows(
    comparisons: Sequence[Comparison], identify: Callable[[Comparison, Answer], Hashable]
) -> list[Tally]:
    """An item counts in the first window that has it, so the tallies add up to the pooled sets."""
    homes: dict[Hashable, Hashable] = {}
    windows: defaultdict[Hashable, tuple[list, list]] = defaultdict(lambda: ([], []))
    for comparison in comparisons:
        window = (comparison.file, comparison.gold.window)
        windows.setdefault(window, ([], []))
        for side, answer in enumerate((comparison.gold, comparison.predicted)):
            if answer.label:
                item = (answer.label, identify(comparison, answer))
                windows[homes.setdefault(item, window)][side].append(item)
    return [Tally.of(gold, predicted) for gold, predicted in windows.values()]


def _figures(tallies: list[Tally], labels: list[str], *, macro: bool) -> dict[str, Any]:
    total = sum(tallies, Tally())
    scores = total.macro(labels) if macro else total.micro(labels)
    interval = [round(b, 6) for b in f1_interval([f1_counts(tallies, labels, macro=macro)])]
    return {name: round(value, 6) for name, value in scores._asdict().items()} | {
        "f1_interval": interval
    }
