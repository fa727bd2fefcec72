"""Pretrained word vectors, from a spaCy pipeline or a text file such as GloVe's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.preprocessing.pipelines import is_pipeline, load_pipeline


class VectorTable(NamedTuple):
    """The word with key `keys[i]` has the vector `vectors[rows[i]]`. `keys` is sorted."""

    keys: np.ndarray
    rows: np.ndarray
    vectors: np.ndarray


@lru_cache(maxsize=50_000)
def word_key(word: str) -> int:
    """spaCy's own 64-bit key for the word, halved to fit a signed integer."""
    from spacy.strings import get_string_id

    return get_string_id(word) >> 1


def load_vectors(source: str) -> VectorTable:
    rows, vectors = _from_pipeline(source) if is_pipeline(source) else _from_file(source)
    if not rows:
        raise InputError(f"'{source}' holds no word vectors.")
    keys = np.array(sorted(rows), dtype=np.int64)
    return VectorTable(keys, np.array([rows[key] for key in keys.tolist()], np.int32), vectors)


def _from_pipeline(name: str) -> tuple[dict[int, int], np.ndarray]:
    components = ["tok2vec", "tagger", "parser", "senter", "ner", "attribute_ruler", "lemmatizer"]
    vectors = load_pipeline(name, exclude=components).vocab.vectors
    return {key >> 1: row for key, row in vectors.key2row.items()}, np.asarray(vectors.data)


def _from_file(source: str) -> tuple[dict[int, int], np.ndarray]:
    from allennlp.modules.token_embedders.embedding import EmbeddingsTextFile

    rows: dict[int, int] = {}
    vectors: list[np.ndarray] = []
    try:
        with EmbeddingsTextFile(source) as lines:
            for line in filter(str.strip, lines):
                # Some of GloVe's words hold spaces, so later lines are split from the right.
                word, *values = line.rstrip().rsplit(" ", len(vectors[0]) if vectors else -1)
                if not values or vectors and len(values) != len(vectors[0]):
                    raise ValueError(f"'{word[:40]}' has {len(values)} values")
                rows.setdefault(word_key(word.removeprefix("\ufeff")), len(vectors))
                vectors.append(np.array(values, dtype=np.float32))
    except FileNotFoundError:
        raise InputError(
            f"The word vectors '{source}' are neither a file nor an installed spaCy pipeline."
        ) from None
    except (ValueError, OSError, StopIteration) as error:
        raise InputError(f"{source}, vector {len(vectors) + 1}: {error}") from None
    return rows, np.array(vectors)
