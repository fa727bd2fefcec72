import re

from allennlp.data import Token, TokenIndexer
from allennlp.data.token_indexers import SingleIdTokenIndexer


@TokenIndexer.register("word_shape")
class WordShapeIndexer(SingleIdTokenIndexer):
    """Indexes "DNA" as `XX`, "Ohm" as `Xxx` and "CO2" as `XXd`. Word vectors blur these."""

    def __init__(self, namespace: str = "shapes") -> None:
        super().__init__(namespace)

    def _get_feature_value(self, token: Token) -> str:
        shape = "".join(map(_kind, token.text[:20]))
        return re.sub(r"(.)\1{2,}", r"\1\1", shape)


def _kind(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "d" if character.isdigit() else character
