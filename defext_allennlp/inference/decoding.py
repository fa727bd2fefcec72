"""A CRF's scores to spans, for a batch of sentences at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Optional

import numpy as np

from defext_allennlp.core.bio import OUTSIDE, may_follow, tags_to_spans
from defext_allennlp.core.document import Document, Span, TokenSpan
from defext_allennlp.core.labels import DEFINITION

# Rules a tag out. Unlike infinity, it can be subtracted from itself.
IMPOSSIBLE = -1e6


class DecodedSentence(NamedTuple):
    spans: list[TokenSpan]
    is_definition: bool
    probability: float


class CrfDecoder:
    """
    Decodes under BIO constraints, so that the spans agree with the sentence's label.

    A sentence's probability is that of all tag sequences with a Definition, averaged with the
    classifier's if there is one. From `threshold` up, a Definition must begin at the token where
    one most probably does. Below it, none may appear. Viterbi does the rest. A span's score is
    the CRF's probability of exactly that span.

    Without `joint`, the two decide apart, as in Veyseh et al. (2020): the spans are Viterbi's, and
    the probability is the classifier's alone if there is one.

    Throughout, `emissions` is (sentences, tokens, tags) and `lengths` is (sentences,).
    """

    def __init__(
        self,
        tags: Sequence[str],
        *,
        transitions: np.ndarray,
        start: np.ndarray,
        end: np.ndarray,
        threshold: float = 0.5,
        label_bonus: Optional[Mapping[str, float]] = None,
        joint: bool = True,
    ) -> None:
        self._joint = joint
        self._tags = list(tags)
        allowed = [[may_follow(previous, tag) for tag in tags] for previous in tags]
        self._transitions = np.where(allowed, transitions.astype(float), IMPOSSIBLE)
        self._start = np.where(allowed[self._tags.index(OUTSIDE)], start.astype(float), IMPOSSIBLE)
        self._end = end.astype(float)
        self._threshold = threshold
        bonuses = {f"B-{label}": bonus for label, bonus in (label_bonus or {}).items()}
        self._bonus = np.array([bonuses.get(tag, 0.0) for tag in tags])

    def decode(
        self,
        emissions: np.ndarray,
        lengths: np.ndarray,
        classifier_probabilities: Optional[np.ndarray] = None,
    ) -> list[DecodedSentence]:
        emissions = emissions + self._bonus
        opening = self._tags.index(f"B-{DEFINITION}")
        without_definition = emissions.copy()
        without_definition[:, :, opening] = IMPOSSIBLE

        before, after = self._forward(emissions), self._backward(emissions, lengths)
        log_total = self._log_total(before, lengths)
        log_none = self._log_total(self._forward(without_definition), lengths)
        probabilities = np.clip(1 - np.exp(log_none - log_total), 0, 1)
        if classifier_probabilities is not None:
            mean = (probabilities + classifier_probabilities) / 2
            probabilities = mean if self._joint else classifier_probabilities
        is_definition = probabilities >= self._threshold

        constrained = emissions
        if self._joint:
            is_token = np.arange(emissions.shape[1]) < lengths[:, None]
            best = np.where(is_token, (before + after)[:, :, opening], -np.inf).argmax(axis=1)
            constrained = np.where(is_definition[:, None, None], emissions, without_definition)
            constrained[is_definition, best[is_definition], opening] -= IMPOSSIBLE

        decoded = []
        for row, path in enumerate(self.viterbi(constrained, lengths)):
            scores = emissions[row, : len(path)], before[row] - log_total[row], after[row]
            spans = [
                span._replace(score=self._span_probability(span, path, *scores))
                for span in tags_to_spans([self._tags[tag] for tag in path])
            ]
            decoded.append(
                DecodedSentence(spans, bool(is_definition[row]), float(probabilities[row]))
            )
        return decoded

    def viterbi(self, emissions: np.ndarray, lengths: np.ndarray) -> list[list[int]]:
        """The best well-formed sequence of tag indices for each sentence."""
        count, width, _ = emissions.shape
        best = self._start + emissions[:, 0]
        previous = np.zeros(emissions.shape, dtype=int)
        for position in range(1, width):
            steps = best[:, :, None] + self._transitions
            previous[:, position] = steps.argmax(axis=1)
            is_token = (position < lengths)[:, None]
            best = np.where(is_token, steps.max(axis=1) + emissions[:, position], best)

        paths = np.zeros((count, width), dtype=int)
        tag = (best + self._end).argmax(axis=1)
        for position in reversed(range(width)):
            paths[:, position] = tag
            tag = np.where(position < lengths, previous[np.arange(count), position, tag], tag)
        return [path[:length].tolist() for path, length in zip(paths, lengths, strict=True)]

    def _forward(self, emissions: np.ndarray) -> np.ndarray:
        """The log weight of all beginnings that reach each tag, its own emission included."""
        weights, before = np.exp(self._transitions), emissions.copy()
        before[:, 0] += self._start
        for position in range(1, emissions.shape[1]):
            before[:, position] += _log_matmul(before[:, position - 1], weights)
        return before

    def _backward(self, emissions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """The log weight of all endings that follow each tag."""
        weights, after = np.exp(self._transitions).T, np.zeros_like(emissions) + self._end
        for position in reversed(range(1, emissions.shape[1])):
            step = _log_matmul(emissions[:, position] + after[:, position], weights)
            after[:, position - 1] = np.where((position < lengths)[:, None], step, self._end)
        return after

    def _log_total(self, before: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        return np.logaddexp.reduce(before[np.arange(len(lengths)), lengths - 1] + self._end, axis=1)

    def _span_probability(
        self,
        span: TokenSpan,
        path: list[int],
        emissions: np.ndarray,
        normalised_before: np.ndarray,
        after: np.ndarray,
    ) -> float:
        tags = path[span.start : span.end]
        total = normalised_before[span.start, tags[0]]
        total += self._transitions[tags[:-1], tags[1:]].sum()
        total += emissions[range(span.start + 1, span.end), tags[1:]].sum()
        if span.end == len(emissions):
            total += self._end[tags[-1]]
        else:
            endings = self._transitions[tags[-1]] + emissions[span.end] + after[span.end]
            total += np.logaddexp.reduce(np.delete(endings, self._tags.index(f"I-{span.label}")))
        return min(float(np.exp(total)), 1.0)


def _log_matmul(log_values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    peak = log_values.max(axis=1, keepdims=True)
    return np.log(np.exp(log_values - peak) @ weights + np.finfo(float).tiny) + peak


def label_passages(
    passages: Iterable[Document], decoded: Iterable[DecodedSentence]
) -> list[Document]:
    """Replace the passages' labels with those decoded for their sentences, taken in order."""
    remaining = iter(decoded)
    labelled = []
    for passage in passages:
        sentences, spans = [], list[Span]()
        for sentence in passage.sentences:
            found, is_definition, probability = next(remaining)
            sentences.append(
                replace(sentence, is_definition=is_definition, probability=probability)
            )
            spans += map(sentence.to_characters, found)
        labelled.append(
            replace(passage, sentences=tuple(sentences), spans=tuple(spans), relations=None)
        )
    return labelled


def classify(
    passages: Iterable[Document], probabilities: np.ndarray, threshold: float
) -> list[Document]:
    """As `label_passages`, for a model whose CRF had no spans to learn from."""
    decoded = (DecodedSentence([], own >= threshold, own) for own in probabilities.tolist())
    return [replace(passage, spans=None) for passage in label_passages(passages, decoded)]
