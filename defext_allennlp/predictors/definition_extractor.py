import json
from collections.abc import Iterator, Sequence
from typing import NoReturn

from allennlp.data import Instance
from allennlp.predictors import Predictor

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.linking import link_nearest
from defext_allennlp.core.records import Record, to_record
from defext_allennlp.core.windows import merge_windows, split_windows
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record

MAX_CHARACTERS = 100_000

# Bounds the memory of a forward pass, however long the lines and however large `--batch-size`.
_TOKENS_PER_BATCH = 4000


@Predictor.register("definition_extractor")
class DefinitionExtractorPredictor(Predictor):
    """Turns lines of plain text or JSON into records, as docs/prediction.md describes."""

    def predict(self, text: str) -> Record:
        return self.predict_json({"text": text})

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
            to_record(_linked(instance["window"].metadata.focused(predicted)).cropped())
            for instance, predicted in zip(instances, self._run(instances), strict=True)
        ]

    def predict_documents(self, documents: Sequence[Document]) -> list[Document]:
        return self._run_documents(documents, "prediction")

    def link_documents(self, documents: Sequence[Document]) -> list[Document]:
        """Keep the documents' own spans, and predict only the relations between them."""
        return self._run_documents(documents, "linked")

    def _run_documents(self, documents: Sequence[Document], output: str) -> list[Document]:
        reader = self._dataset_reader
        # What people predict on is theirs, and leaves no trace in the cache.
        documents = reader.parse(documents, cached=False)
        windows = [list(split_windows(document, reader.window_size)) for document in documents]
        passages = iter(
            self._run([reader.text_to_instance(w) for own in windows for w in own], output)
        )
        return [
            _linked(merge_windows(document, [(window, next(passages)) for window in own]))
            for document, own in zip(documents, windows, strict=True)
        ]

    def _run(self, instances: list[Instance], output: str = "prediction") -> list[Document]:
        predictions: dict[int, Document] = {}
        for instance in instances:
            self._dataset_reader.apply_token_indexers(instance)
        for batch in _batches([len(instance["tokens"]) for instance in instances]):
            outputs = self._model.forward_on_instances([instances[index] for index in batch])
            predictions.update(zip(batch, (own[output] for own in outputs), strict=True))
        return [predictions[index] for index in range(len(instances))]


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


def _linked(document: Document) -> Document:
    return link_nearest(document) if document.relations is None else document


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and lengths[index] * (len(batch) + 1) > _TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
