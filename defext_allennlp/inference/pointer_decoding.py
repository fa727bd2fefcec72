"""A pointer model's probabilities to pairs, in the same way for a model and for its export."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM
from defext_allennlp.core.pairs import Pair
from defext_allennlp.inference.pointer_inputs import WordWindow

# The columns of a word's probabilities: BILOU tags for a name that is defined here, then whether
# that name is an alias, and whether an author would mark the word as a term.
OUTSIDE, BEGIN, INSIDE, LAST, UNIT, IS_ALIAS, IS_MARKED = range(7)
TAG_COUNT = 5

# A definition is usable if its words overlap the right ones with this F1.
USABLE_OVERLAP = 0.8

_LONGEST_NAME = 16
_LEAST_CHANCE = 0.05
_BEST_SPANS = 32


class Name(NamedTuple):
    chance: float
    first: int
    last: int


def decode_pairs(
    window: WordWindow, words: np.ndarray, point: Callable[[np.ndarray], np.ndarray]
) -> list[Pair]:
    """
    `words` holds each word's probabilities. `point` takes the first and last word of some names,
    and gives the log probability of each (start, end) for their definitions. A term's `score` is
    the chance that it is defined here, and a definition's the chance that it is usable.
    """
    names = find_names(words)
    if not names:
        return []
    pointed = point(np.array([(name.first, name.last) for name in names], np.int64))
    pairs: list[Pair] = []
    aliases: list[Pair] = []
    for name, log_probabilities in zip(names, pointed, strict=True):
        chance, start, end = safest_span(log_probabilities)
        own = words[name.first : name.last + 1].mean(axis=0)
        pair = Pair(
            replace(window.span_of(TERM, name.first, name.last), score=name.chance),
            replace(window.span_of(DEFINITION, start, end), score=chance),
            score=name.chance * chance,
            importance=float(own[IS_MARKED]),
        )
        if window.covers(pair.term):
            (aliases if own[IS_ALIAS] > 0.5 else pairs).append(pair)
    return _with_aliases(window, pairs, aliases)


def find_names(words: np.ndarray) -> list[Name]:
    """The likeliest that do not overlap. A name is as likely as its least likely tag."""
    candidates = []
    for first in np.flatnonzero(words[:, [BEGIN, UNIT]].max(axis=1) > _LEAST_CHANCE).tolist():
        candidates.append(Name(float(words[first, UNIT]), first, first))
        chance = words[first, BEGIN]
        for last in range(first + 1, min(first + _LONGEST_NAME, len(words))):
            candidates.append(Name(float(min(chance, words[last, LAST])), first, last))
            chance = min(chance, words[last, INSIDE])
    names: list[Name] = []
    for name in sorted(candidates, reverse=True):
        is_free = all(name.last < other.first or other.last < name.first for other in names)
        if name.chance > _LEAST_CHANCE and is_free:
            names.append(name)
    return sorted(names, key=lambda name: name.first)


def safest_span(log_probabilities: np.ndarray) -> tuple[float, int, int]:
    """The chance, start and end of the span that is likeliest to be usable, and to be exact."""
    flat = log_probabilities.ravel()
    best = np.argpartition(-flat, min(_BEST_SPANS, flat.size - 1))[:_BEST_SPANS]
    starts, ends = np.divmod(best, len(log_probabilities))
    chances, lengths = np.exp(flat[best]), ends - starts + 1
    shared = np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts) + 1
    usable = (2 * shared >= USABLE_OVERLAP * np.add.outer(lengths, lengths)) @ chances
    # Without the second part, it would take a ragged span halfway between two clean ones.
    choice = (usable + chances).argmax()
    return min(float(usable[choice]), 1.0), int(starts[choice]), int(ends[choice])


def _with_aliases(window: WordWindow, pairs: list[Pair], aliases: list[Pair]) -> list[Pair]:
    """An alias joins the nearest term with its definition. Without one, it is a term itself."""
    for alias in aliases:
        alike = [n for n, pair in enumerate(pairs) if pair.definition.overlaps(alias.definition)]
        if not alike:
            pairs.append(alias)
        elif (alias.term.score or 0) > 0.5:
            index = min(alike, key=lambda n: abs(pairs[n].term.start - alias.term.start))
            name = replace(alias.term, label=ALIAS)
            pairs[index] = replace(pairs[index], aliases=(*pairs[index].aliases, name))
    return sorted(pairs, key=lambda pair: pair.term.start)
