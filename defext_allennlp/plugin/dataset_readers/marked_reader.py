from collections.abc import Iterator
from pathlib import Path
from typing import Any, Optional

import numpy as np
from allennlp.data import DatasetReader, Field, Instance
from allennlp.data.fields import MetadataField, TensorField
from more_itertools import chunked

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.marked import MarkedText, read_marked
from defext_allennlp.evaluation.gold import read_gold
from defext_allennlp.inference import pointer_decoding as columns
from defext_allennlp.inference.export_folder import opening, read_manifest
from defext_allennlp.inference.exported_pointer import ExportedPointer
from defext_allennlp.inference.pointer_inputs import InputMaker, WordWindow, word_windows
from defext_allennlp.plugin.compat import plain_errors
from defext_allennlp.plugin.preprocessing.encoder_files import encoder_files, loading


@DatasetReader.register("marked")
class MarkedReader(DatasetReader):
    """
    Reads JSON lines of marked text, for the `definition_pointer` model. A pair with a `score`
    under 1 is a soft label, as a teacher gives it.

    # Parameters

    model_name : `str`
        The encoder whose word pieces to use: a name on the Hugging Face hub, or a folder.
    teacher : `str`, optional
        An exported pointer model, whose vector for each word the model learns to imitate.
    """

    def __init__(
        self,
        model_name: str,
        teacher: Optional[str] = None,
        serialization_dir: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        from transformers import AutoTokenizer

        super().__init__(serialization_dir=serialization_dir, **kwargs)
        with plain_errors(), loading(model_name):
            files = encoder_files(model_name, serialization_dir)
            tokenizer = AutoTokenizer.from_pretrained(files, trust_remote_code=False)
        self.make_inputs = InputMaker(tokenizer.backend_tokenizer)
        self._teacher = teacher
        self.needs_labels = True

    def _read(self, file_path: str) -> Iterator[Instance]:
        with plain_errors():
            texts = list(read_marked(Path(file_path)))
            if self.needs_labels and not any(text.pairs for text in texts):
                raise InputError(f"{file_path} has no definitions: every 'pairs' in it is empty.")
            instances = (instance for text in texts for instance in self.instances_of(text))
            yield from _taught(instances, Path(self._teacher)) if self._teacher else instances

    def instances_of(self, text: MarkedText) -> list[Instance]:
        windows = word_windows(text.document, range(len(text.document.sentences)))
        return [self.text_to_instance(window, text) for window in windows]

    def read_labelled(self, source: str) -> list[Document]:
        return read_gold(source)

    def text_to_instance(self, window: WordWindow, gold: Optional[MarkedText] = None) -> Instance:
        inputs = self.make_inputs(window)
        arrays = inputs._asdict() | {"piece_mask": np.ones(len(inputs.piece_ids), bool)}
        fields: dict[str, Field] = {"window": MetadataField(window)}
        if gold:
            arrays |= _targets(window, gold)
            fields["gold"] = MetadataField([p for p in gold.pairs if window.covers(p.term)])
        return Instance(fields | {name: TensorField(array) for name, array in arrays.items()})


def _taught(instances: Iterator[Instance], folder: Path) -> Iterator[Instance]:
    with opening(folder):
        teacher = ExportedPointer(folder, read_manifest(folder))
    for chunk in chunked(instances, 100):
        encoded = teacher.upper_vectors([instance["window"].metadata for instance in chunk])
        for instance, vectors in zip(chunk, encoded, strict=True):
            instance.add_field("teacher_vectors", TensorField(vectors))
            yield instance


def _targets(window: WordWindow, gold: MarkedText) -> dict[str, np.ndarray]:
    targets = np.zeros((len(window.tokens), columns.IS_MARKED + 1), np.float32)
    # An empty row, so that a batch without definitions has the same shapes.
    links, weights = [(0, 0, 0, 0)], [0.0]
    for pair in gold.pairs:
        definition = window.words_of(pair.definition)
        for name in (pair.term, *pair.aliases):
            words = window.words_of(name)
            if not words or not definition or targets[words, : columns.TAG_COUNT].any():
                continue
            inner = [columns.INSIDE] * (len(words) - 2)
            tags = [columns.BEGIN, *inner, columns.LAST] if len(words) > 1 else [columns.UNIT]
            targets[words, tags] = pair.score
            targets[words, columns.IS_ALIAS] = name is not pair.term
            links.append((words[0], words[-1], definition[0], definition[-1]))
            weights.append(pair.score)
    targets[:, columns.OUTSIDE] = 1 - targets[:, : columns.TAG_COUNT].sum(axis=1)

    is_sure = np.ones(len(window.tokens), np.float32)
    for span in gold.unsure:
        is_sure[window.words_of(span)] = 0
    for span in gold.key_terms:
        targets[window.words_of(span), columns.IS_MARKED] = 1
    return {
        "targets": targets,
        "is_sure": is_sure,
        "links": np.array(links, np.int64),
        "link_weights": np.array(weights, np.float32),
    }
