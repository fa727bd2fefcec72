import random
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import MetadataField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from more_itertools import chunked

from defext_allennlp.core.bio import spans_to_tags, tags_to_spans
from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFINITION, DEFTEVAL_LABELS
from defext_allennlp.core.relations import name_relations
from defext_allennlp.corpora.files import Repairs, log_repairs
from defext_allennlp.evaluation.label_map import check_label_map, relabel
from defext_allennlp.inference.windows import Window, split_windows
from defext_allennlp.plugin.compat import plain_errors
from defext_allennlp.plugin.dataset_readers.instances import window_to_instance
from defext_allennlp.plugin.preprocessing.parsing import Parser

_DOCUMENTS_PER_PARSE = 1000


class DocumentReader(DatasetReader):
    """
    The base of all readers. A subclass only says how a data path becomes `Document`s.

    # Parameters

    token_indexers : `dict[str, TokenIndexer]`, optional (default = single ids as `tokens`)
    labels : `list[str]`, optional (default = DeftEval's six)
        The span labels to learn and score. Spans with other labels count as `O`.
    label_map : `dict[str, Optional[str]]`, optional
        Renames the data's labels to some of `labels`, or with `None` leaves them out. The metrics
        treat the model's predictions alike.
    parser : `str`, optional (default = `"en_core_web_md"`)
        The spaCy pipeline for parts of speech and dependency trees. With `None`, none is loaded.
    window_size : `int`, optional (default = `1`)
        How many sentences of a document the model reads at once.
    lone_sentence_rate : `float`, optional (default = `0.0`)
        The share of documents that are read a sentence at a time all the same, so that a model
        trained with context also does well without it.
    needs_labels : `bool`, optional (default = `True`)
        Refuse data from which a model could learn no definition. A language model needs none.
    """

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        labels: Optional[list[str]] = None,
        parser: Optional[str] = "en_core_web_md",
        window_size: int = 1,
        lone_sentence_rate: float = 0.0,
        label_map: Optional[dict[str, Any]] = None,
        needs_labels: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs
        )
        self.labels = DEFTEVAL_LABELS if labels is None else tuple(labels)
        if DEFINITION not in self.labels:
            raise ConfigurationError(f"'labels' must include '{DEFINITION}'")
        self._label_map = label_map or {}
        with plain_errors():
            check_label_map(self._label_map)
            if unknown := sorted(set(self._label_map.values()) - {None, *self.labels}):
                raise InputError(
                    f"'label_map' gives {', '.join(unknown)}, but the model's labels are "
                    f"{', '.join(self.labels)}."
                )
        if window_size < 1:
            raise ConfigurationError("'window_size' must be at least 1")
        self.window_size = window_size
        self.needs_labels = needs_labels
        self._lone_sentence_rate = lone_sentence_rate
        self.token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self._parser = Parser(parser) if parser else None

    def read_documents(self, data: str) -> list[Document]:
        raise NotImplementedError

    def _read(self, file_path: str) -> Iterator[Instance]:
        with plain_errors():
            documents = self.read_gold(str(file_path))
            draws = random.Random(0)
            for batch in chunked(self.shard_iterable(documents), _DOCUMENTS_PER_PARSE):
                for document in self.parse(batch, cached=True):
                    size = 1 if draws.random() < self._lone_sentence_rate else self.window_size
                    yield from map(self.text_to_instance, split_windows(document, size))

    def read_labelled(self, source: str) -> list[Document]:
        """The documents with all their spans, renamed by `label_map`."""
        documents = self.read_documents(source)
        return [name_relations(relabel(document, self._label_map)) for document in documents]

    def read_gold(self, source: str) -> list[Document]:
        """The documents, with only the spans that this reader's `labels` name."""
        documents = self.read_labelled(source)
        found = {span.label for document in documents for span in document.spans or ()}
        for label in found:
            meant = [known for known in self.labels if _letters(known) == _letters(label)]
            if meant and label not in meant:
                raise InputError(
                    f"{source}: the label '{label}' must be spelled '{meant[0]}', or renamed by "
                    "the reader's 'label_map'."
                )
        if self.needs_labels:
            self._check_labels(source, documents)

        notes = Repairs()
        kept = [document.filter_spans(lambda s: s.label in self.labels) for document in documents]
        for before, document in zip(documents, kept, strict=True):
            notes["documents without 'spans', which teach and score no tags"] += (
                before.spans is None
            )
            notes.update(
                f"{span.label} spans, which are not in 'labels', read as O"
                for span in before.spans or ()
                if span.label not in self.labels
            )
            for sentence, spans in zip(document.sentences, document.token_spans, strict=True):
                tagged = tags_to_spans(spans_to_tags(spans, len(sentence.tokens)))
                notes["spans that overlap another, not tagged"] += len(spans) - len(tagged)
        log_repairs(source, notes)
        return kept

    def _check_labels(self, source: str, documents: Sequence[Document]) -> None:
        labels = {sentence.is_definition for own in documents for sentence in own.sentences}
        if labels == {None}:
            raise InputError(
                f"{source} has no labels. A record needs 'spans', or 'tokens' with 'tags', or "
                "'is_definition', and its other fields are ignored. See docs/data.md."
            )
        unknown = {span.label for own in documents for span in own.spans or ()} - {*self.labels}
        if unknown and True not in labels:
            raise InputError(
                f"{source} has no {DEFINITION} span, but has {', '.join(sorted(unknown))}. "
                "Rename its labels with the reader's 'label_map'."
            )

    def drop_context(self) -> None:
        self.window_size = 1

    def parse(self, documents: Sequence[Document], *, cached: bool) -> Sequence[Document]:
        with plain_errors():
            return self._parser.parse(documents, cached=cached) if self._parser else documents

    def text_to_instance(self, window: Window) -> Instance:
        instance = window_to_instance(window, self.labels)
        if self._label_map:
            instance.add_field("label_map", MetadataField(self._label_map))
        return instance

    def apply_token_indexers(self, instance: Instance) -> None:
        instance["tokens"].token_indexers = self.token_indexers


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label))).casefold()
