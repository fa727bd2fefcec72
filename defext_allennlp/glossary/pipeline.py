"""The one way from sources to entries or records. Every front door goes through it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any, Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.records import Record, to_record
from defext_allennlp.documents.passages import Passage
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.decisions.correcting import Corrections
from defext_allennlp.glossary.decisions.decision import Decisions
from defext_allennlp.glossary.decisions.review import rescuer, review_found
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry
from defext_allennlp.glossary.finishing import Finishing
from defext_allennlp.glossary.importance import importance_in
from defext_allennlp.glossary.journal import stamp
from defext_allennlp.glossary.labelling import labelled
from defext_allennlp.glossary.merging import merge_entries
from defext_allennlp.glossary.models import BUNDLED
from defext_allennlp.glossary.proposers.markup import with_markup
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.proposers.tidying import tidied
from defext_allennlp.glossary.proposing import Proposer
from defext_allennlp.glossary.stretches import Stretch, split_stretches
from defext_allennlp.glossary.uses import Spool, with_uses

logger = logging.getLogger(__name__)

_Proposed = tuple[Passage, Document, list[Proposal]]


@dataclass(frozen=True)
class Pipeline:
    """
    The fields are those of `Extractor.load`. It may be shared between threads, and sent to another
    process, which loads the model for itself.
    """

    model: Optional[Path] = None
    threshold: float = DEFAULT_THRESHOLD
    key_terms: bool = False
    skim: bool = True
    threads: int = 0
    decisions: Decisions = field(default_factory=dict, hash=False)
    terms: Optional[tuple[str, ...]] = None
    # Not every model can be run from two threads at once.
    _lock: Lock = field(default_factory=Lock, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {self.threshold}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, own.name) for own in fields(self) if own.init)

    @cached_property
    def _proposer(self) -> Proposer:
        return Proposer.load(self.model, skim=self.skim, threads=self.threads)

    @cached_property
    def _is_rescued(self) -> Callable[[str, str], bool]:
        return rescuer(self.decisions)

    def loaded(self) -> "Pipeline":
        """Loads the model now, so that a fault in it shows before any work begins."""
        _ = self._proposer
        return self

    def identity(self) -> str:
        """All that `entries` and `records` depend on."""
        model = self.model or BUNDLED
        files = sorted(model.rglob("*")) if model.is_dir() else [model]
        decided = sha256(ascii(self.decisions).encode()).hexdigest()
        settings = version("defext_allennlp"), self.threshold, self.skim, decided
        return repr([*settings, *map(stamp, files)])

    def glossary(
        self, sources: Iterable[Source], on_error: Callable[[InputError], None]
    ) -> list[Entry]:
        """
        One glossary for them all. `on_error` hears of each source that is not in English. Notices
        about decisions and listed terms are logged.
        """
        finishing = self.finishing()
        with closing(Spool()) as texts:
            kept = map(texts.keep, sources)
            stretches = (own for source in kept for own in split_stretches(source, on_error))
            entries = finishing.glossary(entry for own in stretches for entry in self.entries(own))
            for notice in finishing.notices():
                logger.warning("%s", notice)
            return with_uses(entries, texts)

    def entries(self, stretch: Stretch) -> Iterator[Entry]:
        """One for each definition that passes or that the editor kept, not yet merged."""
        return self._entries(stretch.source, self._propose(stretch))

    def counts(self, term: str, definition: str, score: float) -> bool:
        return round(score, 3) >= self.threshold or self._is_rescued(term, definition)

    def finishing(self) -> Finishing:
        return Finishing(self.threshold, self.key_terms, self.decisions, self.terms)

    def records(self, stretch: Stretch) -> Iterator[Record]:
        """One for each passage, as the decisions correct it, ready to train on."""
        source, proposed = stretch.source, list(self._propose(stretch))
        entries = merge_entries(self._entries(source, proposed)) if self.decisions else []
        corrections = Corrections(self.decisions, review_found(entries, self.decisions))
        for passage, document, proposals in proposed:
            name = f"{source.name}:{source.offset + passage.anchors[0][1]}"
            document = replace(document, id=name, group=source.name)
            proposals = corrections.applied(document, proposals)
            yield to_record(labelled(document, proposals, self._passes))

    def _passes(self, proposal: Proposal) -> bool:
        return round(proposal.score, 3) >= self.threshold

    def _entries(self, source: Source, proposed: Iterable[_Proposed]) -> Iterator[Entry]:
        for passage, document, proposals in proposed:
            for proposal in proposals:
                term, definition = map(document.text_of, (proposal.term, proposal.definition))
                if self.counts(term, definition, proposal.score):
                    yield _entry(source, passage, document, proposal)

    def _propose(self, stretch: Stretch) -> Iterator[_Proposed]:
        documents = [replace(segment(p.text), emphasis=p.emphasis()) for p in stretch.passages]
        with self._lock:
            proposed = self._proposer.propose(documents)
        joined = map(with_markup, documents, stretch.markup, map(tidied, documents, proposed))
        in_order = (sorted(own, key=lambda proposal: proposal.term.start) for own in joined)
        return zip(stretch.passages, documents, in_order, strict=True)


def _entry(source: Source, passage: Passage, document: Document, proposal: Proposal) -> Entry:
    def words(span: Span) -> str:
        return " ".join(document.text_of(span).split())

    def place(span: Span) -> tuple[int, int]:
        start, end = passage.in_source(*span.place)
        return source.offset + start, source.offset + end

    start = min(proposal.term.start, proposal.definition.start)
    end = max(proposal.term.end, proposal.definition.end)
    around = [s for s in document.sentences if s.start < end and start < s.end]
    term_start, _ = passage.in_source(*proposal.term.place)
    return Entry(
        term=words(proposal.term),
        definition=words(proposal.definition),
        aliases=tuple(map(words, proposal.aliases)),
        kind=proposal.kind,
        score=round(float(proposal.score), 3),
        importance=round(importance_in(document, proposal), 3),
        source=source.name,
        term_span=place(proposal.term),
        definition_span=place(proposal.definition),
        context=words(Span("", around[0].start, around[-1].end)),
        found_by=proposal.found_by,
        page=source.page_at(term_start),
        heading=source.heading_at(term_start),
        clause=passage.block_at(proposal.term.start).clause,
    )
