"""The registered readers. All take the parameters of `DocumentReader`."""

from functools import partial
from typing import Any

from allennlp.data import DatasetReader

from defext_allennlp.core.document import Document
from defext_allennlp.corpora.splits import FORMATS, Formats, read_documents
from defext_allennlp.corpora.wcl import read_wcl
from defext_allennlp.plugin.dataset_readers.document_reader import DocumentReader


@DatasetReader.register("deft")
class DeftReader(DocumentReader):
    def read_documents(self, data: str) -> list[Document]:
        return read_documents(data, "deft")


@DatasetReader.register("w00")
class W00Reader(DocumentReader):
    def read_documents(self, data: str) -> list[Document]:
        return read_documents(data, "w00")


@DatasetReader.register("definition_jsonl")
class JsonlReader(DocumentReader):
    def read_documents(self, data: str) -> list[Document]:
        return read_documents(data, "jsonl")


@DatasetReader.register("wcl")
class WclReader(DocumentReader):
    """
    # Parameters

    restore_term : `bool`, optional (default = `True`)
        Put the real term back where WCL has `TARGET`, as a model for real text needs.
    """

    def __init__(self, restore_term: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._formats: Formats = {**FORMATS, "wcl": partial(read_wcl, restore_term=restore_term)}

    def read_documents(self, data: str) -> list[Document]:
        return read_documents(data, "wcl", self._formats)
