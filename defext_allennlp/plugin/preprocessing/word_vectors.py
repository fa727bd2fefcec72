"""Pretrained word vectors, from a spaCy pipeline or a text file such as GloVe's."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple, Optional

import numpy as np

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.preprocessing.pipelines import is_pipeline, load_pipeline


class VectorTable(NamedTuple):
    """
    The word with key `keys[i]` has the vector `vectors[rows[i]] * scales[rows[i]]`. `keys` is
    sorted, and `vectors` has a byte for each dimension.
    """

    keys: np.ndarray
    rows: np.ndarray
    vectors: np.ndarray
    scales: np.ndarray

    @classmethod
    def blank(cls, dim: int) -> "VectorTable":
        """A table in which no word has a vector."""
        vectors = np.zeros((1, dim), np.float32)
        return cls(np.zeros(1, np.int64), np.zeros(1, np.int32), *_quantize(vectors))


@lru_cache(maxsize=50_000)
def word_key(word: str) -> int:
    """spaCy's own 64-bit key for the word, halved to fit a signed integer."""
    from spacy.strings import get_string_id

    return get_string_id(word) >> 1


def load_vectors(source: str, most: Optional[int], vocabulary: Container[str]) -> VectorTable:
    """
    The source's first `most` vectors, and any others whose word is in `vocabulary` in lower case.
    spaCy, GloVe and fastText all list the most frequent words first.
    """
    rows, vectors = _from_pipeline(source) if is_pipeline(source) else _from_file(source)
    if not rows:
        raise InputError(f"'{source}' holds no word vectors.")
    kept = set(list(dict.fromkeys(rows.values()))[:most])
    kept.update(row for word, row in rows.items() if word.lower() in vocabulary)
    by_key = sorted((word_key(word), row) for word, row in rows.items() if row in kept)
    keys, old_rows = np.array(by_key, dtype=np.int64).T.copy()
    used, new_rows = np.unique(old_rows, return_inverse=True)
    return VectorTable(keys, new_rows.astype(np.int32), *_quantize(vectors[used]))


def _quantize(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bytes, and a scale for each vector. No value is off by over 1/254 of its vector's largest."""
    scales = np.abs(vectors).max(axis=1, keepdims=True) / 127
    return np.rint(vectors / np.where(scales, scales, 1)).astype(np.int8), scales


def _from_pipeline(name: str) -> tuple[dict[str, int], np.ndarray]:
    components = ["tok2vec", "tagger", "parser", "senter", "ner", "attribute_ruler", "lemmatizer"]
    vocab = load_pipeline(name, exclude=components).vocab
    # The keys are in order of frequency. The rows are not.
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    return rows, np.asarray(vocab.vectors.data)


def _from_file(source: str) -> tuple[dict[str, int], np.ndarray]:
    from allennlp.modules.token_embedders.embedding import EmbeddingsTextFile

    rows: dict[str, int] = {}
    vectors: list[np.ndarray] = []
    try:
        with EmbeddingsTextFile(source) as lines:
            for line in filter(str.strip, lines):
                # Some of GloVe's words hold spaces, so later lines are split from the right.
                word, *values = line.rstrip().rsplit(" ", len(vectors[0]) if vectors else -1)
                if not values or vectors and len(values) != len(vectors[0]):
                    raise ValueError(f"'{word[:40]}' has {len(values)} values")
                rows.setdefault(word.removeprefix("\ufeff"), len(vectors))
                vectors.append(np.asarray_chkfinite(values, dtype=np.float32))
    except FileNotFoundError:
        raise InputError(
            f"The word vectors '{source}' are neither a file nor an installed spaCy pipeline. "
            f"For a pipeline, run: python -m spacy download {source}"
        ) from None
    except (ValueError, OSError, StopIteration) as error:
        raise InputError(f"{source}, vector {len(vectors) + 1}: {error}") from None
    return rows, np.array(vectors)
