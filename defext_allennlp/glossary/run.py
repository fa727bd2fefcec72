"""A whole run of the pipeline: from paths to a written glossary, or to records."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Optional, TextIO

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import open_output
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.journal import open_journal
from defext_allennlp.glossary.merging import with_doubtful
from defext_allennlp.glossary.own_output import is_own_output, note_own_output, refuse_to_overwrite
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.reading import Item, Reading
from defext_allennlp.glossary.stretches import Stretch
from defext_allennlp.glossary.uses import Spool, with_uses
from defext_allennlp.glossary.writers.page import LOWEST_SCORE, write_page
from defext_allennlp.glossary.writers.text import WRITERS, json_line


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
) -> Outcome:
    """Without `output`, it writes to standard output."""
    is_records, is_page = output_format == "records", output_format == "html"
    if is_records and pipeline.key_terms:
        raise InputError("Records label every definition, so they cannot be kept to key terms.")
    texts = Spool()
    reading = Reading(
        paths,
        skip=partial(is_own_output, output=output),
        file_format=input_format,
        encoding=encoding,
        keep_sources=is_page,
        spool=None if is_records else texts,
    )
    if output:
        refuse_to_overwrite(reading.files, output)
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
            count = _write_lines(items, file)
        else:
            senses = map(Entry.from_json, items)
            by_source = (
                (own, texts.take(name)) for name, own in groupby(senses, lambda s: s.source)
            )
            groups = by_source if per_source else [(senses, texts)]
            count = _write_glossary(pipeline, groups, output_format, reading, file)
    if output:
        note_own_output(output, paths)
    return Outcome(count, reading.failures)


def _entries(pipeline: Pipeline, stretch: Stretch) -> list[Item]:
    return [entry.to_json() for entry in pipeline.entries(stretch)]


def _records(pipeline: Pipeline, stretch: Stretch) -> list[Item]:
    return list(pipeline.records(stretch))


def _write_glossary(
    pipeline: Pipeline,
    groups: Iterable[tuple[Iterator[Entry], Iterable[Source]]],
    output_format: str,
    reading: Reading,
    file: TextIO,
) -> int:
    """Each group of definitions is merged by itself, and comes with the texts that use its terms."""
    if output_format == "html":
        entries = [
            e for own, texts in groups for e in with_uses(_for_slider(pipeline, list(own)), texts)
        ]
        write_page(entries, reading.sources, pipeline.threshold, file)
        return sum(entry.score >= pipeline.threshold for entry in entries)
    merged = (entry for own, texts in groups for entry in with_uses(pipeline.merge(own), texts))
    if output_format == "jsonl":  # Each group's lines go out as soon as they are ready.
        return _write_lines((entry.to_json() for entry in merged), file)
    entries = list(merged)
    WRITERS[output_format](entries, file)
    return len(entries)


def _for_slider(pipeline: Pipeline, senses: Sequence[Entry]) -> list[Entry]:
    """At the threshold the page shows what any other format does, and below it more."""
    return with_doubtful(
        pipeline.merge(sense for sense in senses if sense.score >= pipeline.threshold),
        pipeline.merge(sense for sense in senses if sense.score < pipeline.threshold),
    )


def _write_lines(values: Iterable[Item], file: TextIO) -> int:
    return sum(bool(file.write(json_line(value) + "\n")) for value in values)
