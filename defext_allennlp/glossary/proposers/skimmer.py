"""A cheap first pass over a long text, which spares the model the sentences that define nothing."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise, repeat
from pathlib import Path

from defext_allennlp.core.document import Document, Sentence
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.inference.predictor import DocumentPredictor

SKIMMER = "skimmer.json"

# A shorter text is read whole, since that takes a moment anyway.
_FEWEST_SENTENCES = 100
_POINTING_BACK = frozenset("This These That Such It They".split())


def cues(sentence: Sentence) -> set[str]:
    """Its words, their pairs, and patterns such as "_ is a"."""
    words = ["^", *(token.text.lower() for token in sentence.tokens), "$"]
    frame = ["_" if word.isalpha() and word not in FUNCTION_WORDS else word for word in words]
    triples = zip(frame, frame[1:], frame[2:], strict=False)
    return {*words, *map(" ".join, pairwise(words)), *map(" ".join, triples)}


class Skimmer:
    """Logistic regression over `cues`. The weights are integers, so their order cannot matter."""

    def __init__(self, file: Path) -> None:
        try:
            stored = json.loads(file.read_bytes())
            self._weights, self._cut = dict(stored["weights"]), int(stored["cut"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{file.parent} is not a whole exported model: {error}") from None

    def predict(self, model: DocumentPredictor, passages: Sequence[Document]) -> list[Document]:
        """As `model.predict_documents`, but a skipped sentence has a probability of 0."""
        if sum(len(passage.sentences) for passage in passages) < _FEWEST_SENTENCES:
            return model.predict_documents(passages)
        shortened = [replace(p, sentences=self._worth_reading(p.sentences)) for p in passages]
        return list(map(_with_all_sentences, model.predict_documents(shortened), passages))

    def _worth_reading(self, sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
        is_kept = [sum(map(self._weights.get, cues(s), repeat(0))) >= self._cut for s in sentences]
        for index in range(1, len(sentences)):
            if is_kept[index] and sentences[index].tokens[0].text in _POINTING_BACK:
                is_kept[index - 1] = True
        return tuple(compress(sentences, is_kept))


def _with_all_sentences(tagged: Document, whole: Document) -> Document:
    read = {sentence.start: sentence for sentence in tagged.sentences}
    sentences = (read.get(s.start) or Sentence(s.tokens, False, 0.0) for s in whole.sentences)
    return replace(tagged, sentences=tuple(sentences))
