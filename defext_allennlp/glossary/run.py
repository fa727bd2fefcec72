"""A whole run of the pipeline: from paths to a written glossary, or to records."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Optional, TextIO

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.decisions.correcting import Unlabelled
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.finishing import Finishing
from defext_allennlp.glossary.journal import open_journal
from defext_allennlp.glossary.merging import with_doubtful
from defext_allennlp.glossary.own_output import is_own_output, note_own_output, refuse_to_overwrite
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.reading import Item, Reading
from defext_allennlp.glossary.stretches import Stretch
from defext_allennlp.glossary.term_key import term_key
from defext_allennlp.glossary.uses import Spool, with_uses
from defext_allennlp.glossary.writers.formats import DEFAULT_DECK, write_glossary
from defext_allennlp.glossary.writers.page import LOWEST_SCORE, write_page
from defext_allennlp.glossary.writers.text import json_line, one_line

logger = logging.getLogger(__name__)


class Outcome(NamedTuple):
    # Terms, or records.
    written: int
    # Inputs that could not be read. Each has been logged.
    failures: int


def run_pipeline(
    pipeline: Pipeline,
    paths: Sequence[Path],
    output: Optional[Path],
    output_format: str,
    *,
    per_source: bool = False,
    workers: int = 1,
    input_format: Optional[str] = None,
    encoding: Optional[str] = None,
    deck: str = DEFAULT_DECK,
    settings: Sequence[Path] = (),
) -> Outcome:
    """
    Without `output`, it writes to standard output. `settings` are the files of decisions and terms,
    which are no documents, and must not be overwritten either.
    """
    is_records, is_page = output_format == "records", output_format == "html"
    if is_records and (pipeline.key_terms or pipeline.terms):
        chosen = "key" if pipeline.key_terms else "listed"
        raise InputError(
            f"Records label every definition, so they cannot be kept to {chosen} terms."
        )
    if output_format.endswith("docx") and output is None and sys.stdout.isatty():
        raise InputError("A Word file cannot be shown in a terminal. Give -o glossary.docx")
    texts, resolved = Spool(), {file.resolve() for file in settings}
    reading = Reading(
        paths,
        skip=lambda file: is_own_output(file, output) or file.resolve() in resolved,
        file_format=input_format,
        encoding=encoding,
        keep_sources=is_page,
        spool=None if is_records else texts,
    )
    if output:
        refuse_to_overwrite([*reading.files, *settings], output)
    finder = replace(
        pipeline,
        threshold=min(pipeline.threshold, LOWEST_SCORE) if is_page else pipeline.threshold,
        threads=1 if workers > 1 else pipeline.threads,
    ).loaded()

    with ExitStack() as stack:
        stack.enter_context(closing(texts))
        journal = None
        if output and len(reading.files) > 1 and (os.path.isfile(output) or not output.exists()):
            identity = f"{finder.identity()} {is_records} {input_format} {encoding}"
            journal = stack.enter_context(open_journal(output, identity))
        file = stack.enter_context(open_output(output))
        work = partial(_records if is_records else _entries, finder)
        items = stack.enter_context(closing(reading.results(work, workers, journal)))
        if is_records:
            unlabelled = Unlabelled(pipeline.decisions)
            count = _write_lines(map(unlabelled.seen, items), file)
            notices = list(unlabelled.notices())
        else:
            senses = map(Entry.from_json, items)
            finishing = pipeline.finishing()
            finish = partial(for_slider, pipeline, finishing) if is_page else finishing.glossary
            entries = _glossaries(finish, senses, texts, per_source)
            if is_page:
                count = _write_page(list(entries), reading.sources, pipeline.threshold, file)
            elif output_format == "jsonl":  # Each source's lines go out as soon as they are ready.
                count = _write_lines((entry.to_json() for entry in entries), file)
            else:
                count = write_glossary(list(entries), output_format, file.buffer, deck=deck)
            notices = list(finishing.notices())
            if added := ", ".join(f"“{name}”" for name in finishing.added()):
                notices.append(f"Added from the decisions, with no definition in the text: {added}")
    for notice in notices:
        logger.warning("%s", one_line(notice))
    if output:
        note_own_output(output, paths)
    return Outcome(count, reading.failures)


def _entries(pipeline: Pipeline, stretch: Stretch) -> list[Item]:
    return [entry.to_json() for entry in pipeline.entries(stretch)]


def _records(pipeline: Pipeline, stretch: Stretch) -> list[Item]:
    return list(pipeline.records(stretch))


def _glossaries(
    finish: Callable[..., list[Entry]], senses: Iterable[Entry], texts: Spool, per_source: bool
) -> Iterator[Entry]:
    if not per_source:
        yield from with_uses(finish(senses), texts)
        return
    for name, own in groupby(senses, lambda sense: sense.source):
        yield from with_uses(finish(own, is_last=False), texts.take(name))
    yield from finish([])


def for_slider(
    pipeline: Pipeline, finishing: Finishing, senses: Iterable[Entry], *, is_last: bool = True
) -> list[Entry]:
    """At the threshold the page shows what any other format does, and below it more."""
    counted, doubtful = list[Entry](), list[Entry]()
    for sense in senses:
        counts = pipeline.counts(sense.term, sense.definition, sense.score)
        (counted if counts else doubtful).append(sense)
    decided = {term_key(n) for n, own in pipeline.decisions.items() if own.keeps or own.rejects}
    undecided = replace(pipeline, threshold=0, decisions={}).finishing()
    return with_doubtful(
        finishing.glossary(counted, is_last=is_last),
        undecided.glossary(sense for sense in doubtful if term_key(sense.term) not in decided),
    )


def _write_page(
    entries: Sequence[Entry], sources: Sequence[Source], threshold: float, file: TextIO
) -> int:
    write_page(entries, sources, threshold, file)
    return sum(entry.score >= threshold for entry in entries)


def _write_lines(values: Iterable[Item], file: TextIO) -> int:
    return sum(bool(file.write(json_line(value) + "\n")) for value in values)
