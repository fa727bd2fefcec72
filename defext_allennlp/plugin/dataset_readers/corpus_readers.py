"""The registered readers. All take the parameters of `DocumentReader`."""

from functools import partial
from typing import Any

from allennlp.data import DatasetReader

from defext_allennlp.core.document import Document
from defext_allennlp.corpora.splits import FORMATS, Formats, read_documents
from defext_allennlp.corpora.wcl import read_wcl
from defext_allennlp.plugin.dataset_readers.document_reader import DocumentReader


class FormatReader(DocumentReader):
    # For a file or folder that does not say its own.
    data_format: str

    def read_documents(self, data: str) -> list[Document]:
        return read_documents(data, self.data_format)


@DatasetReader.register("deft")
class DeftReader(FormatReader):
    data_format = "deft"


@DatasetReader.register("w00")
class W00Reader(FormatReader):
    data_format = "w00"


@DatasetReader.register("definition_jsonl")
class JsonlReader(FormatReader):
    data_format = "jsonl"


@DatasetReader.register("conll")
class ConllReader(FormatReader):
    data_format = "conll"


@DatasetReader.register("doccano")
class DoccanoReader(FormatReader):
    data_format = "doccano"


@DatasetReader.register("label_studio")
class LabelStudioReader(FormatReader):
    data_format = "label_studio"


@DatasetReader.register("brat")
class BratReader(FormatReader):
    data_format = "brat"


@DatasetReader.register("sentence_csv")
class SentenceCsvReader(FormatReader):
    data_format = "csv"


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
