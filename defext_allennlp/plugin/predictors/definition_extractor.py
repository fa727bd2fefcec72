import json
from collections.abc import Sequence
from typing import NoReturn, Optional

from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor

from defext_allennlp.core.batching import map_in_batches
from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.records import Record, to_record
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.inference.linking import with_relations
from defext_allennlp.inference.windows import predict_in_windows
from defext_allennlp.plugin.dataset_readers.instances import without_labels

MAX_CHARACTERS = 100_000

# Bounds the memory of a forward pass, however long the lines and however large `--batch-size`.
# On a CPU, larger batches lose more to padding than they gain.
_TOKENS_PER_BATCH = {"cpu": 800, "gpu": 4000}


@Predictor.register("definition_extractor")
class DefinitionExtractorPredictor(Predictor):
    """Turns lines of plain text or JSON into records, as docs/prediction.md describes."""

    def __init__(self, model: Model, dataset_reader: DatasetReader, frozen: bool = True) -> None:
        super().__init__(model, dataset_reader, frozen)
        dataset_reader.needs_labels = False  # For `--use-dataset-reader`.

    def predict(self, sentence: Optional[str] = None, *, text: Optional[str] = None) -> Record:
        """Either name takes raw text, of one sentence or many."""
        if (sentence is None) == (text is None):
            raise TypeError("predict() takes one of 'sentence' and 'text'")
        return self.predict_json({"sentence": sentence, "text": text})

    def load_line(self, line: str) -> Record:
        line = line.removeprefix("\ufeff").rstrip("\r\n")
        try:
            value = json.loads(line, parse_constant=_refuse)
        except (ValueError, RecursionError):
            value = None
        return value if isinstance(value, dict) else {"text": line}

    def predict_json(self, inputs: Record) -> Record:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[Record]) -> list[Record]:
        records = [{"id": line["id"]} if "id" in line else {} for line in inputs]
        documents = {}
        for index, line in enumerate(inputs):
            try:
                documents[index] = _read(line)
            except InputError as error:
                records[index]["error"] = str(error)
        predictions = self.predict_documents(list(documents.values()))
        for index, predicted in zip(documents, predictions, strict=True):
            records[index] |= to_record(predicted)
        return records

    def predict_instance(self, instance: Instance) -> Record:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Record]:
        """For `--use-dataset-reader`: a record for the sentences that each instance answers for."""
        return [
            to_record(with_relations(instance["window"].metadata.focused(predicted)).cropped())
            for instance, predicted in zip(instances, self._run(instances), strict=True)
        ]

    @property
    def labels(self) -> Sequence[str]:
        """The span labels that the model can give. A sentence classifier has none."""
        seen = getattr(self._model, "seen_labels", None)
        return () if seen and seen.lacks_spans else getattr(self._model, "labels", ())

    def read_labelled(self, data: str) -> list[Document]:
        return self._dataset_reader.read_labelled(data)

    def predict_documents(self, documents: Sequence[Document]) -> list[Document]:
        return self._run_documents(documents, "prediction")

    def link_documents(self, documents: Sequence[Document]) -> list[Document]:
        """Keep the documents' own spans, and predict only the relations between them."""
        return self._run_documents(documents, "linked")

    def _run_documents(self, documents: Sequence[Document], output: str) -> list[Document]:
        reader = self._dataset_reader
        return predict_in_windows(
            # What people predict on is theirs, and leaves no trace in the cache.
            reader.parse(documents, cached=False),
            reader.window_size,
            lambda windows: self._run(list(map(reader.text_to_instance, windows)), output),
        )

    def _run(self, instances: list[Instance], output: str = "prediction") -> list[Document]:
        for instance in instances:
            self._dataset_reader.apply_token_indexers(instance)
        outputs = map_in_batches(
            self._model.forward_on_instances,
            list(map(without_labels, instances)),
            length=lambda instance: len(instance["tokens"]),
            budget=_TOKENS_PER_BATCH["cpu" if self.cuda_device < 0 else "gpu"],
        )
        return [own[output] for own in outputs]


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _read(line: Record) -> Document:
    given = {name: line.get(name) for name in ("text", "sentence", "tokens")}
    for value in given.values():
        size = sum(len(str(part)) for part in value) if isinstance(value, list) else len(str(value))
        if size > MAX_CHARACTERS:
            raise InputError(
                f"the text has {size:,} characters, and the limit is {MAX_CHARACTERS:,}. "
                "Split it over several lines."
            )
    return from_record(given, Repairs())
