"""What `defext extract` would write, from definitions that are found already."""

from collections.abc import Sequence
from io import BytesIO, StringIO

from fastapi import Response

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.run import for_slider
from defext_allennlp.glossary.stretches import split_stretches
from defext_allennlp.glossary.uses import with_uses
from defext_allennlp.glossary.writers.formats import ENDING_OF, write_glossary
from defext_allennlp.glossary.writers.page import LOWEST_SCORE, write_page
from defext_allennlp.glossary.writers.text import json_line


def glossary(pipeline: Pipeline, senses: Sequence[Entry], sources: Sequence[Source]) -> list[Entry]:
    """`senses` are all that were proposed, of any score."""
    counted = (own for own in senses if pipeline.counts(own.term, own.definition, own.score))
    return with_uses(pipeline.finishing().glossary(counted), sources)


def download(
    pipeline: Pipeline, senses: Sequence[Entry], sources: Sequence[Source], output_format: str
) -> Response:
    if output_format == "records":
        content = _records(pipeline, sources)
    elif output_format == "html":
        content = _page(pipeline, senses, sources)
    else:
        file = BytesIO()
        write_glossary(glossary(pipeline, senses, sources), output_format, file)
        content = file.getvalue()
    # A browser saves it, and shows none of it as a page of this site.
    disposition = f'attachment; filename="glossary{ENDING_OF[output_format]}"'
    is_binary = output_format.endswith("docx")
    media_type = "application/octet-stream" if is_binary else "text/plain"
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type)


def _records(pipeline: Pipeline, sources: Sequence[Source]) -> bytes:
    if pipeline.key_terms:
        raise InputError("Records label every definition, so they cannot be kept to key terms.")
    stretches = (stretch for source in sources for stretch in split_stretches(source))
    records = (record for stretch in stretches for record in pipeline.records(stretch))
    return "".join(f"{json_line(record)}\n" for record in records).encode()


def _page(pipeline: Pipeline, senses: Sequence[Entry], sources: Sequence[Source]) -> bytes:
    kept = (
        own
        for own in senses
        if own.score >= LOWEST_SCORE or pipeline.counts(own.term, own.definition, own.score)
    )
    page = StringIO()
    write_page(for_slider(pipeline, pipeline.finishing(), kept), sources, pipeline.threshold, page)
    return page.getvalue().encode()
