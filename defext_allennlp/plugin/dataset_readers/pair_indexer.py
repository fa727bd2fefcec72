from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary

from defext_allennlp.plugin.dataset_readers.word_indexer import WordVectorIndexer

PAIR_NAMESPACE = "word_pairs"


@TokenIndexer.register("word_pairs")
class WordPairIndexer(WordVectorIndexer):
    """
    Goes with the `text_level_gcn` encoder. To what `word_vectors` gives, it adds the index of each
    word's edge from each of its neighbours. Pairs below the vocabulary's `min_count` for
    `word_pairs` share the unknown index.

    # Parameters

    window : `int`, optional (default = `5`)
        How many words on each side are neighbours.
    """

    def __init__(self, window: int = 5) -> None:
        super().__init__()
        if window < 1:
            raise ConfigurationError("'window' must be at least 1")
        self._window = window

    def count_pairs(self, tokens: list[Token], counter: dict[str, dict[str, int]]) -> None:
        """`count_vocab_items` sees one token at a time, so the field calls this as well."""
        for pair in filter(None, self._pairs(tokens)):
            counter[PAIR_NAMESPACE][pair] += 1

    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[int]]:
        pairs = [
            vocabulary.get_token_index(pair, PAIR_NAMESPACE) if pair else 0
            for pair in self._pairs(tokens)
        ]
        return {**super().tokens_to_indices(tokens, vocabulary), "pairs": pairs}

    def get_empty_token_list(self) -> dict[str, list[int]]:
        return {**super().get_empty_token_list(), "pairs": []}

    def _pairs(self, tokens: list[Token]) -> list[str]:
        """`2 * window` for each word in turn, from left to right. Past either end they are ""."""
        words = [token.text.lower() for token in tokens]
        steps = [step for step in range(-self._window, self._window + 1) if step]
        return [
            f"{words[index + step]} {word}" if 0 <= index + step < len(words) else ""
            for index, word in enumerate(words)
            for step in steps
        ]
