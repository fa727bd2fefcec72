import re
from functools import lru_cache

from allennlp.data import Token, TokenIndexer
from allennlp.data.token_indexers import SingleIdTokenIndexer


@TokenIndexer.register("word_shape")
class WordShapeIndexer(SingleIdTokenIndexer):
    """Indexes "DNA" as `XX`, "Ohm" as `Xxx` and "CO2" as `XXd`. Word vectors blur these."""

    def __init__(self, namespace: str = "shapes") -> None:
        super().__init__(namespace)

    def _get_feature_value(self, token: Token) -> str:
        return _shape(token.text[:20])


@lru_cache(maxsize=50_000)
def _shape(word: str) -> str:
    return re.sub(r"(.)\1{2,}", r"\1\1", "".join(map(_kind, word)))


def _kind(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "d" if character.isdigit() else character
