"""Thin lines that change what the text says: one that strikes it out, and a fraction's bar."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from math import ceil, floor
from typing import NamedTuple, Optional

from defext_allennlp.documents.readers.pdf.lines import Line, Word, text_of, with_scripts
from defext_allennlp.documents.readers.typography import fraction

# In ems above the baseline: through the small letters, clear of an underline and an overline.
_STRIKE_HEIGHTS = (0.15, 0.5)
_LONGEST_FRACTION = 40
_LARGEST_TYPE = 200


class Rule(NamedTuple):
    left: float
    right: float
    height: float


class Rules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        # By whole points of height, with those that touch made one.
        self._rows: dict[int, list[Rule]] = defaultdict(list)
        for rule in sorted(rules):
            row = self._rows[floor(rule.height)]
            if row and rule.left <= row[-1].right + 0.5:
                row[-1] = row[-1]._replace(right=max(rule.right, row[-1].right))
            else:
                row.append(rule)

    def _crossing(self, left: float, right: float, top: float, bottom: float) -> Iterator[Rule]:
        for height in range(floor(top), ceil(min(bottom, top + _LARGEST_TYPE))):
            row = self._rows.get(height, [])
            index = bisect_right(row, right, key=lambda rule: rule.left) - 1
            while index >= 0 and row[index].right > left:
                if top <= row[index].height <= bottom:
                    yield row[index]
                index -= 1

    def strikes(self, words: list[Word]) -> dict[int, list[Rule]]:
        """The rules through each word, by its index. One that runs on past the text is a grid's."""
        crossed = defaultdict(list)
        for index, word in enumerate(words if self._rows else ()):
            bottom, top = (word.baseline - height * word.size for height in _STRIKE_HEIGHTS)
            for rule in self._crossing(word.left, word.right, top, bottom):
                crossed[rule].append(index)
        strikes = defaultdict(list)
        for rule, indices in crossed.items():
            slack = 4 * words[indices[0]].size  # A tab or a space is struck out too.
            left = min(words[index].left for index in indices)
            right = max(words[index].right for index in indices)
            if left - slack < rule.left and rule.right < right + slack:
                for index in indices:
                    strikes[index].append(rule)
        return strikes

    def with_fractions(self, words: list[Word]) -> list[Word]:
        """The words, with each numerator and its denominator as one."""
        done: list[Word] = []
        index = 0
        while index < len(words):
            found = self._rows and done and self._fraction(done, words, index)
            if not found:
                done.append(words[index])
                index += 1
                continue
            bar, above, below = found
            del done[-len(above) :]
            index += len(below)
            text = fraction(*(text_of(with_scripts(Line(part, 0))) for part in (above, below)))
            before, after = done[-1:], words[index : index + 1]
            beside = [w for w in before + after if 0 < w.baseline - bar.height < w.size / 2]
            model = (
                beside[0] if beside else replace(above[0], baseline=bar.height + above[0].size / 4)
            )
            if after and after[0] in beside and after[0].text[0].isalnum():
                is_factor = after[0].left - bar.right < 0.25 * model.size
                text = f"({text})" if is_factor else text
            is_spaced = not (before and before[0].text[-1] in "([")
            done.append(Word(text, *bar[:2], model.baseline, model.size, above[0].font, is_spaced))
        return done

    def _fraction(
        self, done: list[Word], words: list[Word], index: int
    ) -> Optional[tuple[Rule, list[Word], list[Word]]]:
        last, word = done[-1], words[index]
        size = word.size
        if not (word.left < last.right and 0.6 * size < word.baseline - last.baseline < 2 * size):
            return None
        # An underline lies closer.
        top, bottom = last.baseline + 0.16 * last.size, word.baseline - 0.5 * size
        bar = next(self._crossing(word.left, word.right, top, bottom), None)
        if not bar or bar.right - bar.left > 20 * size:
            return None

        def along(others: list[Word], side: int) -> list[Word]:
            def is_along(other: Word) -> bool:
                is_within = bar.left - size / 4 < other.left and other.right < bar.right + size / 4
                return is_within and 0 < side * (other.baseline - bar.height) < 1.3 * size

            return list(takewhile(is_along, others))

        above = along(done[: -_LONGEST_FRACTION - 1 : -1], -1)[::-1]
        below = along(words[index : index + _LONGEST_FRACTION], 1)
        if not (above and below):
            return None
        # Unlike a table's rule, it is as long as the longer part, and both parts are centred.
        margins = [(part[0].left - bar.left, bar.right - part[-1].right) for part in (above, below)]
        is_centred = all(abs(left - right) < 0.3 * size for left, right in margins)
        is_tight = min(left for left, _ in margins) < 0.25 * size
        return (bar, above, below) if is_centred and is_tight else None
