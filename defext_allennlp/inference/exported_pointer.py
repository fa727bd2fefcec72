"""Runs an exported `definition_pointer`, without torch."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from tokenizers import Tokenizer

from defext_allennlp.core.pairs import Pair
from defext_allennlp.inference.export_folder import GATE, LOWER, POINTER, TOKENIZER, UPPER
from defext_allennlp.inference.onnx_sessions import open_session
from defext_allennlp.inference.pair_finder import PairFinder
from defext_allennlp.inference.pointer_decoding import decode_pairs
from defext_allennlp.inference.pointer_inputs import InputMaker, Inputs, WordWindow

T = TypeVar("T")


class ExportedPointer(PairFinder):
    def __init__(
        self, folder: Path, settings: dict[str, Any], threads: int = 0, *, skim: bool = False
    ) -> None:
        """With `threads` at 0, it takes one for each core. To `skim` is to use its gate, if any."""
        self._threads = threads or os.cpu_count() or 1
        self._calibration = settings.get("calibration")
        self._make_inputs = InputMaker(Tokenizer.from_buffer((folder / TOKENIZER).read_bytes()))
        self._lower, self._upper, self._pointer = (
            open_session(folder / name) for name in (LOWER, UPPER, POINTER)
        )
        self._gate_threshold = settings.get("gate_threshold") if skim else None
        self._gate = open_session(folder / GATE) if self._gate_threshold else None

    def read_windows(self, windows: list[WordWindow]) -> list[list[Pair]]:
        return self._map(self._read, windows)

    def lower_vectors(self, windows: list[WordWindow]) -> list[np.ndarray]:
        """Each word's vector as the gate gets it."""

        def encode(window: WordWindow) -> np.ndarray:
            inputs = self._make_inputs(window)
            return self._run_lower(inputs)[inputs.first_pieces]

        return self._map(encode, windows)

    def upper_vectors(self, windows: list[WordWindow]) -> list[np.ndarray]:
        """Each word's vector from the last layer, for a student to imitate."""

        def encode(window: WordWindow) -> np.ndarray:
            inputs = self._make_inputs(window)
            return self._run_upper(self._run_lower(inputs), inputs)[0]

        return self._map(encode, windows)

    def _map(self, function: Callable[[WordWindow], T], windows: list[WordWindow]) -> list[T]:
        """Each window runs alone, since int8 scales are taken over a whole batch."""
        pool = ThreadPoolExecutor(self._threads)
        try:
            return list(pool.map(function, windows))
        finally:
            pool.shutdown(cancel_futures=True)

    def _run_lower(self, inputs: Inputs) -> np.ndarray:
        return self._lower.run(None, {"piece_ids": inputs.piece_ids, "styles": inputs.styles})[0]

    def _run_upper(self, hidden: np.ndarray, inputs: Inputs) -> list[np.ndarray]:
        """Each word's vector, and its probabilities."""
        return self._upper.run(None, {"hidden": hidden, "first_pieces": inputs.first_pieces})

    def _read(self, window: WordWindow) -> list[Pair]:
        inputs = self._make_inputs(window)
        hidden = self._run_lower(inputs)
        if self._gate:
            [chances] = self._gate.run(None, {"vectors": hidden[inputs.first_pieces]})
            sentences = inputs.places[:, 0]
            passed = np.unique(sentences[chances >= self._gate_threshold]).tolist()
            if not any(index in window.focus for index in passed):
                return []
            inputs, pieces = inputs.only(np.isin(sentences, passed))
            window, hidden = replace(window, context=passed), hidden[pieces]
        vectors, words = self._run_upper(hidden, inputs)

        def point(terms: np.ndarray) -> np.ndarray:
            given = {"vectors": vectors, "places": inputs.places, "terms": terms}
            return self._pointer.run(None, given)[0]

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
