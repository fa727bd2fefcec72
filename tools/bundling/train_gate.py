"""Give an exported pointer model a gate, which says what sentences its upper layers need read."""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from more_itertools import chunked, map_reduce
from torch.nn.functional import binary_cross_entropy_with_logits

from defext_allennlp.core.pairs import Pair
from defext_allennlp.corpora.marked import MarkedText, from_marked_record
from defext_allennlp.inference.export_folder import GATE, MANIFEST, read_manifest
from defext_allennlp.inference.exported_pointer import ExportedPointer
from defext_allennlp.inference.pointer_inputs import WordWindow, word_windows
from defext_allennlp.plugin.onnx_graphs import trace
from tools.bundling.training_data import every_passage, with_rare_emphasis

# A sentence goes on from this probability up.
THRESHOLD = 0.02
EPOCHS = 3
BATCH_SIZE = 32
HIDDEN_DIM = 96


class Example(NamedTuple):
    # Shape: (words, dim)
    vectors: torch.Tensor
    # Each word's sentence in the window. Shape: (words,)
    sentences: torch.Tensor
    # The chance that each word is in a term, and in a definition. Shape: (words, 2)
    roles: torch.Tensor


class Gate(torch.nn.Module):
    """A BiLSTM. A sentence's logit is its words' highest, and their roles are a second lesson."""

    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        # A few of an encoder's channels are far larger than the rest.
        self.mean, self.spread = sample.mean(dim=0), sample.std(dim=0) + 1e-3
        self.narrow = torch.nn.Linear(sample.shape[1], HIDDEN_DIM)
        self.lstm = torch.nn.LSTM(HIDDEN_DIM, HIDDEN_DIM, batch_first=True, bidirectional=True)
        self.dropout = torch.nn.Dropout(0.2)
        self.output = torch.nn.Linear(2 * HIDDEN_DIM, 3)

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        narrow = self.dropout(self.narrow((vectors - self.mean) / self.spread))
        return self.output(self.dropout(self.lstm(narrow)[0])) - 3

    def chances(self, vectors: torch.Tensor) -> torch.Tensor:
        return self(vectors[None])[0, :, 0].sigmoid()

    def loss(self, batch: list[Example]) -> torch.Tensor:
        """The windows are equally long, since an LSTM would read padding too."""
        words = self(torch.stack([own.vectors for own in batch]).float()).flatten(0, 1)
        roles = torch.cat([own.roles for own in batch])
        lengths = torch.cat([own.sentences.bincount() for own in batch])
        found, wanted = (
            torch.segment_reduce(values, "max", lengths=lengths)
            for values in (words[:, 0], roles.amax(dim=1))
        )
        by_word = binary_cross_entropy_with_logits(words[:, 1:], roles)
        return binary_cross_entropy_with_logits(found, wanted) + 2 * by_word


def examples(model: ExportedPointer, texts: Iterable[MarkedText]) -> Iterator[Example]:
    windows = (
        (window, text.pairs)
        for text in texts
        for window in word_windows(text.document, range(len(text.document.sentences)))
    )
    for chunk in chunked(windows, 500):
        encoded = model.lower_vectors([window for window, _ in chunk])
        for (window, pairs), vectors in zip(chunk, encoded, strict=True):
            lengths = torch.tensor(
                [len(window.document.sentences[n].tokens) for n in window.context]
            )
            sentences = torch.repeat_interleave(lengths)
            yield Example(torch.from_numpy(vectors).half(), sentences, _roles(window, pairs))


def _roles(window: WordWindow, pairs: Iterable[Pair]) -> torch.Tensor:
    roles = torch.zeros(len(window.tokens), 2)
    for pair in sorted(pairs, key=lambda pair: pair.score):
        for column, span in enumerate((pair.term, pair.definition)):
            roles[window.words_of(span), column] = pair.score
    return roles


def fit(data: list[Example], epochs: int) -> Gate:
    torch.manual_seed(0)
    draws = random.Random(0)
    gate = Gate(torch.cat([own.vectors for own in data[:: len(data) // 500 + 1]]).float())
    by_length = map_reduce(data, lambda own: len(own.roles))
    batches = [batch for alike in by_length.values() for batch in chunked(alike, BATCH_SIZE)]
    optimizer = torch.optim.AdamW(gate.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 3e-3, epochs * len(batches), pct_start=0.1
    )
    for _ in range(epochs):
        for batch in draws.sample(batches, len(batches)):
            optimizer.zero_grad()
            gate.loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(gate.parameters(), 1)
            optimizer.step()
            schedule.step()
    return gate.eval()


def add_gate(folder: Path, texts: Iterable[MarkedText], epochs: int = EPOCHS) -> None:
    settings = read_manifest(folder)
    data = list(examples(ExportedPointer(folder, settings), texts))
    gate = fit(data, epochs)
    trace(gate, gate.chances, folder / GATE, vectors=data[0].vectors.float(), free_axes=1)
    settings |= {"gate_threshold": THRESHOLD}
    (folder / MANIFEST).write_text(json.dumps(settings), encoding="utf-8")


def main(folder: Path) -> None:
    draws = random.Random(0)
    records = (with_rare_emphasis(record, draws) for record in every_passage())
    add_gate(folder, map(from_marked_record, records))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
