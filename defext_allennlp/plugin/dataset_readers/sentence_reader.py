import re
from collections.abc import Iterator
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, Token
from allennlp.data.fields import MetadataField, TextField

from defext_allennlp.core.document import Document
from defext_allennlp.corpora.splits import FORMATS, read_documents
from defext_allennlp.inference.windows import Window
from defext_allennlp.plugin.dataset_readers.document_reader import DocumentReader
from defext_allennlp.plugin.dataset_readers.instances import sentence_labels
from defext_allennlp.plugin.dataset_readers.pair_indexer import WordPairIndexer

_LINE_NUMBER = re.compile(r"\d+ ?\.(?: |$)")
# As in t1_biology_0_0.deft
_SUBJECT = re.compile(r"t\d+_([a-z]+)_\d")
_SEPARATOR = "|"


@DatasetReader.register("definition_sentences")
class SentenceReader(DocumentReader):
    """
    One sentence an instance, for `definition_sentence_classifier`. It also takes `token_indexers`.

    # Parameters

    corpus : `str`, optional (default = `"deft"`)
        The format of a file or folder that does not say its own: `deft`, `wcl`, `w00`, `jsonl`,
        `conll`, `doccano`, `label_studio`, `brat` or `csv`.
    remove_line_numbers : `bool`, optional (default = `True`)
        Leave out the "12 ." before a paragraph.
    subject_token : `bool`, optional (default = `False`)
        Begin with the textbook's subject, where the name of a DEFT file gives it.
    previous_sentence : `bool`, optional (default = `False`)
        End with a separator and the sentence before, if there is one.
    """

    def __init__(
        self,
        corpus: str = "deft",
        remove_line_numbers: bool = True,
        subject_token: bool = False,
        previous_sentence: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(parser=None, window_size=1, **kwargs)
        if corpus not in FORMATS:
            raise ConfigurationError(f"'corpus' must be one of {', '.join(FORMATS)}: '{corpus}'")
        self._corpus = corpus
        self._remove_line_numbers = remove_line_numbers
        self._subject_token = subject_token
        self._previous_sentence = previous_sentence

    def read_documents(self, data: str) -> list[Document]:
        return read_documents(data, self._corpus)

    def drop_context(self) -> None:
        self._previous_sentence = False

    def _read(self, file_path: str) -> Iterator[Instance]:
        return (each for each in super()._read(file_path) if not each["is_number"].metadata)

    def text_to_instance(self, window: Window) -> Instance:
        document, index = window.document, window.focus.start
        words = self._words(document, index)
        if self._subject_token and (subject := _SUBJECT.search(document.id or "")):
            words.insert(0, subject[1])
        if self._previous_sentence:
            # DEFT repeats a sentence only when it has labels, so a copy would give them away.
            before = index - 1
            own = document.sentences[index].words
            while before >= 0 and document.sentences[before].words == own:
                before -= 1
            if before >= 0 and not _is_number(document, before):
                words += [_SEPARATOR, *self._words(document, before)]
        return Instance(
            {
                "tokens": _PairCountingField(list(map(Token, words))),
                "sentence_labels": sentence_labels(window.passage),
                "is_number": MetadataField(_is_number(document, index)),
                "window": MetadataField(window),
            }
        )

    def _words(self, document: Document, index: int) -> list[str]:
        """In a document the number may be a sentence of its own, or the start of one."""
        words = document.sentences[index].words
        if index and _is_number(document, index - 1):
            words = document.sentences[index - 1].words + words
        text = " ".join(words)
        if self._remove_line_numbers and (number := _LINE_NUMBER.match(text)):
            text = text[number.end() :] or text
        return text.split(" ")


def _is_number(document: Document, index: int) -> bool:
    return bool(_LINE_NUMBER.fullmatch(" ".join(document.sentences[index].words)))


class _PairCountingField(TextField):
    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        super().count_vocab_items(counter)
        for indexer in self.token_indexers.values():
            if isinstance(indexer, WordPairIndexer):
                indexer.count_pairs(self.tokens, counter)
