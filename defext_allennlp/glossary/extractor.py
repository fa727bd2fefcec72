import logging
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Optional

from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.decisions.loading import load_decisions
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.term_list import load_terms, tidy_terms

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
        decisions: str | PathLike[str] | None = None,
        terms: str | PathLike[str] | Iterable[str] | None = None,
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
        decisions : optional
            An editor's YAML file, which is read now. A warning is logged for each decided term
            that has gone from a text, or changed in it.
        terms : optional
            Terms, or a file with one on each line. Each gets its best definition or a logged
            warning, and no other term is listed.
        skim : optional
            Skip the text that is unlikely to define.
        threads : optional (default = one for each core)
            For an exported model.
        """
        path = None if model is None else Path(model).expanduser()
        decided = {} if decisions is None else load_decisions(Path(decisions).expanduser())
        if isinstance(terms, str | PathLike):
            terms = load_terms(Path(terms).expanduser())
        listed = None if terms is None else tidy_terms(terms)
        return cls(Pipeline(path, threshold, key_terms, skim, threads, decided, listed).loaded())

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
