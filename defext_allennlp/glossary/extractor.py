import logging
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Optional

from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry
from defext_allennlp.glossary.pipeline import Pipeline

logger = logging.getLogger(__name__)


class Extractor:
    """
    Makes a glossary from a text. Get one with `Extractor.load()`, and use it for many texts, from
    any number of threads. A text that is not in English gives a logged warning, and no entries.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        *,
        threshold: float = DEFAULT_THRESHOLD,
        key_terms: bool = False,
        skim: bool = True,
        threads: int = 0,
    ) -> "Extractor":
        """
        # Parameters

        model : optional (default = the bundled model)
            The folder that `defext export` wrote, or a `model.tar.gz`.
        threshold : optional
            Definitions that score less are left out.
        key_terms : optional
            Keep only the terms that an author would put in a glossary.
        skim : optional
            Skip the text that is unlikely to define.
        threads : optional (default = one for each core)
            For an exported model.
        """
        path = None if model is None else Path(model).expanduser()
        return cls(Pipeline(path, threshold, key_terms, skim, threads).loaded())

    def extract(self, text: str, *, source: Optional[str] = None) -> list[Entry]:
        """One entry for each term, in alphabetical order. Their spans index `text`."""
        if not isinstance(text, str):
            raise TypeError(f"extract() takes a str, not {type(text).__name__}.")
        return self._pipeline.glossary([Source(source, text)], logger.warning)

    def extract_many(self, texts: Iterable[str]) -> Iterator[list[Entry]]:
        """A glossary for each text, taking the texts only as they are needed."""
        if isinstance(texts, str):
            raise TypeError("extract_many() takes several texts. For one, call extract().")
        return map(self.extract, texts)

    def extract_file(
        self, path: str | PathLike[str], *, encoding: Optional[str] = None
    ) -> list[Entry]:
        """For any type that `defext extract` reads. Raises `InputError` if it cannot be read."""
        sources = read_sources(Path(path).expanduser(), encoding=encoding)
        return self._pipeline.glossary(sources, logger.warning)
