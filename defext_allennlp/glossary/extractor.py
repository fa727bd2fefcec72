from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.passages import Passage
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry
from defext_allennlp.glossary.merging import merge_entries
from defext_allennlp.glossary.models import BUNDLED, load_model
from defext_allennlp.glossary.names import declared_abbreviations, name_key
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.proposers.ranker import RANKER, Ranker
from defext_allennlp.glossary.proposers.skimmer import SKIMMER, Skimmer
from defext_allennlp.glossary.proposers.weighing import CANDIDATE_THRESHOLD, TERM_LEAD, weigh
from defext_allennlp.glossary.stretches import Stretch, split_stretches
from defext_allennlp.inference.predictor import DocumentPredictor


class Extractor:
    """Makes a glossary from a text. Get one with `Extractor.load()`, and use it for many texts."""

    def __init__(
        self,
        model: DocumentPredictor,
        ranker: Optional[Ranker],
        skimmer: Optional[Skimmer],
        threshold: float,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {threshold}.")
        self._model = model
        self._ranker = ranker
        self._skimmer = skimmer
        self._threshold = threshold

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        *,
        threshold: float = DEFAULT_THRESHOLD,
        skim: bool = True,
        threads: int = 0,
    ) -> "Extractor":
        """
        # Parameters

        model : optional (default = the bundled model)
            The folder that `defext export` wrote, or a `model.tar.gz`.
        threshold : optional
            Entries that score less are left out.
        skim : optional
            In a long text, skip the sentences that are unlikely to define.
        threads : optional (default = one for each core)
            For an exported model.
        """
        path = BUNDLED if model is None else Path(model).expanduser()
        ranker = Ranker(path / RANKER) if (path / RANKER).exists() else None
        lead = TERM_LEAD if ranker else 0
        predictor = load_model(path, threshold=CANDIDATE_THRESHOLD, term_lead=lead, threads=threads)
        skimmer = Skimmer(path / SKIMMER) if skim and (path / SKIMMER).exists() else None
        return cls(predictor, ranker, skimmer, threshold)

    def extract(self, text: str, *, source: Optional[str] = None) -> list[Entry]:
        """One entry for each term, in alphabetical order. Their spans index `text`."""
        if not isinstance(text, str):
            raise TypeError(f"extract() takes a str, not {type(text).__name__}.")
        return self._glossary([Source(source, text)])

    def extract_many(self, texts: Iterable[str]) -> Iterator[list[Entry]]:
        """A glossary for each text, taking the texts only as they are needed."""
        if isinstance(texts, str):
            raise TypeError("extract_many() takes several texts. For one, call extract().")
        return map(self.extract, texts)

    def extract_file(
        self, path: str | PathLike[str], *, encoding: Optional[str] = None
    ) -> list[Entry]:
        """For any type that `defext extract` reads. Raises `InputError` if it cannot be read."""
        return self._glossary(read_sources(Path(path).expanduser(), encoding=encoding))

    def _glossary(self, sources: Iterable[Source]) -> list[Entry]:
        stretches = (stretch for source in sources for stretch in split_stretches(source))
        return merge_entries(entry for stretch in stretches for entry in self._entries(stretch))

    def _entries(self, stretch: Stretch) -> Iterator[Entry]:
        """One for each definition, not yet merged."""
        source, passages = stretch
        documents = [segment(passage.text) for passage in passages]
        if self._skimmer:
            tagged = self._skimmer.predict(self._model, documents)
        else:
            tagged = self._model.predict_documents(documents)
        other_names = _other_names(passages)
        weighed = weigh(tagged, self._ranker)
        for passage, document, findings in zip(passages, tagged, weighed, strict=True):
            for finding in sorted(findings, key=lambda finding: finding.term.start):
                if round(finding.score, 3) >= self._threshold:
                    entry = _entry(source, passage, document, finding)
                    declared = other_names.get(name_key(entry.term), ())
                    yield replace(entry, aliases=(*entry.aliases, *declared))


def _other_names(passages: Sequence[Passage]) -> dict[str, tuple[str]]:
    names: dict[str, tuple[str]] = {}
    for name, short in (pair for p in passages for pair in declared_abbreviations(p.text)):
        names |= {name_key(name): (short,), name_key(short): (name,)}
    return names


def _entry(source: Source, passage: Passage, document: Document, finding: Proposal) -> Entry:
    def words(span: Span) -> str:
        return " ".join(document.text_of(span).split())

    def place(span: Span) -> tuple[int, int]:
        start, end = passage.in_source(*span.place)
        return source.offset + start, source.offset + end

    start = min(finding.term.start, finding.definition.start)
    end = max(finding.term.end, finding.definition.end)
    around = [s for s in document.sentences if s.start < end and start < s.end]
    term_start, _ = passage.in_source(*finding.term.place)
    return Entry(
        term=words(finding.term),
        definition=words(finding.definition),
        aliases=tuple(map(words, finding.aliases)),
        score=round(finding.score, 3),
        source=source.name,
        term_span=place(finding.term),
        definition_span=place(finding.definition),
        context=words(Span("", around[0].start, around[-1].end)),
        found_by=finding.found_by,
        page=source.page_at(term_start),
        heading=source.heading_at(term_start),
    )
