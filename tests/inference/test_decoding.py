from itertools import pairwise, product

import numpy as np
import pytest

from defext_allennlp.core.bio import may_follow, tags_to_spans
from defext_allennlp.inference.decoding import CrfDecoder

TAGS = ["B-Term", "I-Term", "O", "B-Definition", "I-Definition"]
LENGTHS = np.array([4, 1, 3, 2])


class Crf:
    def __init__(self, seed):
        random = np.random.default_rng(seed)
        shapes = {"transitions": (5, 5), "start": 5, "end": 5}
        self.weights = {name: random.normal(size=shape) for name, shape in shapes.items()}
        self.emissions = 2 * random.normal(size=(4, 4, 5))

    def decoder(self, **options):
        return CrfDecoder(TAGS, **self.weights, **options)

    def distribution(self, row):
        """The probability of every well-formed path, by listing them all."""
        transitions, start, end = self.weights.values()
        scores = {
            path: start[path[0]]
            + end[path[-1]]
            + sum(transitions[step] for step in pairwise(path))
            + sum(self.emissions[row, position, tag] for position, tag in enumerate(path))
            for path in product(range(5), repeat=LENGTHS[row])
            if all(may_follow(*step) for step in pairwise(["O", *(TAGS[tag] for tag in path)]))
        }
        total = np.logaddexp.reduce(list(scores.values()))
        return {path: np.exp(score - total) for path, score in scores.items()}


def spans_in(path):
    return [span[:3] for span in tags_to_spans([TAGS[tag] for tag in path])]


@pytest.fixture(params=range(8))
def crf(request):
    return Crf(request.param)


def test_viterbi_finds_the_best_path(crf):
    for row, path in enumerate(crf.decoder().viterbi(crf.emissions, LENGTHS)):
        paths = crf.distribution(row)
        assert tuple(path) == max(paths, key=paths.get)


def test_scores_are_exact_probabilities(crf):
    for row, sentence in enumerate(crf.decoder().decode(crf.emissions, LENGTHS)):
        paths = crf.distribution(row).items()
        assert sentence.probability == pytest.approx(sum(p for path, p in paths if 3 in path))
        for span in sentence.spans:
            expected = sum(p for path, p in paths if span[:3] in spans_in(path))
            assert span.score == pytest.approx(expected)


@pytest.mark.parametrize("verdict", [0.0, 1.0])
def test_spans_follow_the_sentence_label(crf, verdict):
    decoded = crf.decoder().decode(crf.emissions, LENGTHS, np.full(4, verdict))
    for row, sentence in enumerate(decoded):
        paths = crf.distribution(row)
        allowed = [path for path in paths if 3 not in path]
        if verdict:
            openings = [sum(p for t, p in paths.items() if t[i] == 3) for i in range(LENGTHS[row])]
            allowed = [path for path in paths if path[np.argmax(openings)] == 3]
        assert sentence.is_definition == bool(verdict)
        assert [span[:3] for span in sentence.spans] == spans_in(max(allowed, key=paths.get))


def test_apart_the_spans_are_viterbis_and_the_label_is_the_classifiers(crf):
    chances = np.array([0.1, 0.9, 0.51, 0.49])
    decoded = crf.decoder(joint=False).decode(crf.emissions, LENGTHS, chances)
    for row, sentence in enumerate(decoded):
        paths = crf.distribution(row)
        assert [span[:3] for span in sentence.spans] == spans_in(max(paths, key=paths.get))
        assert (sentence.probability, sentence.is_definition) == (chances[row], row in (1, 2))


def test_a_bonus_raises_a_labels_odds():
    zeros = {"transitions": np.zeros((5, 5)), "start": np.zeros(5), "end": np.zeros(5)}
    decoder = CrfDecoder(TAGS, **zeros, label_bonus={"Term": np.log(6)})
    [sentence] = decoder.decode(np.zeros((1, 1, 5)), np.array([1]))
    assert sentence.spans == [("Term", 0, 1, pytest.approx(6 / 8))]


def test_extreme_scores_stay_finite(crf):
    for sentence in crf.decoder().decode(crf.emissions * 1000, LENGTHS):
        assert all(0 <= p <= 1 for p in [sentence.probability, *(s.score for s in sentence.spans)])
