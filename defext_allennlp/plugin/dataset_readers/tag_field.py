from collections.abc import Sequence

from allennlp.data import Vocabulary
from allennlp.data.fields import SequenceField, SequenceLabelField

from defext_allennlp.core.bio import OUTSIDE, tags_for

TAG_NAMESPACE = "labels"


class TagField(SequenceLabelField):
    """
    BIO tags that put the reader's whole label set in the vocabulary, so that a model has the same
    tags whichever of them its training data happens to use.
    """

    def __init__(self, tags: list[str], tokens: SequenceField, span_labels: Sequence[str]) -> None:
        super().__init__(tags, tokens, TAG_NAMESPACE)
        self._span_labels = span_labels

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        for tag in (OUTSIDE, *tags_for(self._span_labels)):
            counter[TAG_NAMESPACE][tag] += 1

    def index(self, vocab: Vocabulary) -> None:
        known = vocab.get_token_to_index_vocabulary(TAG_NAMESPACE)
        self._indexed_labels = [known.get(tag, known[OUTSIDE]) for tag in self.labels]
