"""Runs an exported `definition_pointer`, without torch."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from defext_allennlp.core.pairs import Pair
from defext_allennlp.inference.export_folder import EMBEDDER, ENCODER, POINTER, TOKENIZER
from defext_allennlp.inference.onnx_sessions import open_session
from defext_allennlp.inference.pair_finder import PairFinder
from defext_allennlp.inference.pointer_decoding import decode_pairs
from defext_allennlp.inference.pointer_inputs import InputMaker, WordWindow


class ExportedPointer(PairFinder):
    def __init__(self, folder: Path, settings: dict[str, Any], threads: int = 0) -> None:
        """With `threads` at 0, it takes one for each core."""
        self._threads = threads or os.cpu_count() or 1
        self._calibration = settings.get("calibration")
        self._make_inputs = InputMaker(Tokenizer.from_buffer((folder / TOKENIZER).read_bytes()))
        self._embedder, self._encoder, self._pointer = (
            open_session(folder / name) for name in (EMBEDDER, ENCODER, POINTER)
        )

    def read_windows(self, windows: list[WordWindow]) -> list[list[Pair]]:
        pool = ThreadPoolExecutor(self._threads)
        try:
            return list(pool.map(self._read, windows))
        finally:
            pool.shutdown(cancel_futures=True)

    def _read(self, window: WordWindow) -> list[Pair]:
        """Alone, since int8 scales are taken over a whole batch."""
        piece_ids, styles, first_pieces, places = self._make_inputs(window)
        [embedded] = self._embedder.run(None, {"piece_ids": piece_ids})
        vectors, words = self._encoder.run(
            None, {"embedded": embedded, "styles": styles, "first_pieces": first_pieces}
        )

        def point(terms: np.ndarray) -> np.ndarray:
            inputs = {"vectors": vectors, "places": places, "terms": terms}
            return self._pointer.run(None, inputs)[0]

        return list(map(self._calibrated, decode_pairs(window, words, point)))

    def _calibrated(self, pair: Pair) -> Pair:
        if not self._calibration:
            return pair
        *weights, bias = self._calibration
        return replace(pair, score=float(1 / (1 + np.exp(-evidence(pair) @ weights - bias))))


def evidence(pair: Pair) -> np.ndarray:
    """What a calibration weighs: the log odds of the term, and of its definition's bounds."""
    chances = np.clip([pair.term.score or 0, pair.definition.score or 0], 0.01, 0.99)
    return np.log(chances / (1 - chances))
