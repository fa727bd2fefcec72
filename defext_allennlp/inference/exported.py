"""Runs an exported `joint_definition_extractor`, without torch."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any, Optional

import numpy as np
from tokenizers import Tokenizer

from defext_allennlp.core.batching import batch_by_length
from defext_allennlp.core.bio import labels_of
from defext_allennlp.core.document import Document
from defext_allennlp.inference.decoding import CrfDecoder, classify, label_passages
from defext_allennlp.inference.export_folder import ENCODER, LINKER, TAGGER, TOKENIZER
from defext_allennlp.inference.linking import link_best, span_table
from defext_allennlp.inference.onnx_sessions import open_session
from defext_allennlp.inference.windows import Window, predict_in_windows
from defext_allennlp.inference.word_pieces import PieceSplitter

_TOKENS_PER_BATCH = 2000


class ExportedModel:
    def __init__(
        self,
        folder: Path,
        settings: dict[str, Any],
        *,
        context: bool = True,
        threshold: Optional[float] = None,
        threads: int = 0,
    ) -> None:
        """With `threads` at 0, it takes one for each core."""
        self._threads = threads or os.cpu_count() or 1
        self._window_size = settings["window_size"] if context else 1
        self._threshold = settings["threshold"] if threshold is None else threshold
        self.labels = [] if settings.get("lacks_spans") else labels_of(settings["tags"])
        self._decoder = CrfDecoder(
            settings["tags"],
            **{name: np.array(weights) for name, weights in settings["crf"].items()},
            threshold=self._threshold,
            label_bonus=settings["label_bonus"],
            joint=settings.get("joint_decoding", True),
        )
        tokenizer = Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())
        self._splitter = PieceSplitter(tokenizer, **settings["pieces"])
        self._encoder = open_session(folder / ENCODER)
        self._tagger = open_session(folder / TAGGER)
        self._sharing_cost = settings["sharing_cost"]
        self._linker = None if self._sharing_cost is None else open_session(folder / LINKER)

    def predict_documents(self, documents: Sequence[Document]) -> list[Document]:
        return predict_in_windows(documents, self._window_size, self._predict)

    def link_documents(self, documents: Sequence[Document]) -> list[Document]:
        """Keep the documents' own spans, and predict only the relations between them."""
        return predict_in_windows(
            documents,
            self._window_size,
            lambda windows: [self._link(w.passage, self.encode(w.passage)) for w in windows],
        )

    def _predict(self, windows: list[Window]) -> list[Document]:
        passages = [window.passage for window in windows]
        lengths = [sum(len(s.tokens) for s in passage.sentences) for passage in passages]
        batches = batch_by_length(lengths, _TOKENS_PER_BATCH)
        queue = [passages[index] for batch in batches for index in batch]
        labelled: dict[int, Document] = {}
        # Only the encoder gains by threads. It runs ahead while this thread decodes.
        pool = ThreadPoolExecutor(self._threads)
        try:
            encoded = pool.map(self.encode, queue)
            for batch in batches:
                own, vectors = [passages[i] for i in batch], list(islice(encoded, len(batch)))
                labelled.update(zip(batch, self._label(own, vectors), strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
        return [labelled[index] for index in range(len(passages))]

    def _label(self, passages: list[Document], vectors: list[np.ndarray]) -> list[Document]:
        rows = [
            own[start:end]
            for passage, own in zip(passages, vectors, strict=True)
            for start, end in _bounds([len(sentence.tokens) for sentence in passage.sentences])
        ]
        emissions, lengths, probabilities = self.tag(rows)
        if not self.labels and probabilities is not None:
            return classify(passages, probabilities, self._threshold)
        decoded = self._decoder.decode(emissions, lengths, probabilities)
        return list(map(self._link, label_passages(passages, decoded), vectors))

    def encode(self, passage: Document) -> np.ndarray:
        """
        Shape: (tokens, dim). Each segment is run alone: int8 scales are taken over a whole batch,
        and would make one passage's result depend on another's.
        """
        words = [word for sentence in passage.sentences for word in sentence.words]
        piece_ids, lengths, positions = self._splitter.split(words)
        pieces = [
            self._encoder.run(None, {"piece_ids": np.array([piece_ids[start:end]], np.int64)})[0][0]
            for start, end in _bounds(lengths)
        ]
        return np.concatenate(pieces)[positions]

    def tag(self, rows: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray, Optional[np.ndarray]]:
        """Each sentence's vectors to the arguments of `CrfDecoder.decode`."""
        lengths = np.array([len(row) for row in rows])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.zeros((*mask.shape, rows[0].shape[1]), np.float32)
        padded[mask] = np.concatenate(rows)
        emissions, *probabilities = self._tagger.run(None, {"vectors": padded, "mask": mask})
        return emissions, lengths, next(iter(probabilities), None)

    def _link(self, passage: Document, vectors: np.ndarray) -> Document:
        if not self._linker:
            return replace(passage, relations=None)
        if len(passage.spans or ()) < 2:
            return replace(passage, relations=())
        spans = np.array([span_table(passage, self.labels)], np.int64)
        [[log_probabilities]] = self._linker.run(None, {"vectors": vectors[None], "spans": spans})
        return link_best(passage, log_probabilities, self._sharing_cost)


def _bounds(lengths: Sequence[int]) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(lengths, initial=0)))
