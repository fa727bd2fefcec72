from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from defext_allennlp.plugin.preprocessing.word_vectors import word_key


@TokenIndexer.register("word_vectors")
class WordVectorIndexer(SingleIdTokenIndexer):
    """
    Goes with the `word_vectors` embedder. Beside a word's index in the training vocabulary, it
    gives keys that find its pretrained vector whether or not training saw it.
    """

    def __init__(self, namespace: str = "tokens") -> None:
        super().__init__(namespace, lowercase_tokens=True)

    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[int]]:
        return {
            **super().tokens_to_indices(tokens, vocabulary),
            "keys": [word_key(token.text) for token in tokens],
            "lowercase_keys": [word_key(token.text.lower()) for token in tokens],
        }

    def get_empty_token_list(self) -> dict[str, list[int]]:
        return {"tokens": [], "keys": [], "lowercase_keys": []}
