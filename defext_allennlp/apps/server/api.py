"""`POST /extract` and `POST /check`, which keep nothing."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NoReturn, Optional

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from defext_allennlp.apps.server.outputs import download, glossary
from defext_allennlp.apps.server.uploads import BODY, Upload, Uploads
from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.checks.report import REPORTS
from defext_allennlp.glossary.checks.rules import check_sources
from defext_allennlp.glossary.decisions.decision import Decisions
from defext_allennlp.glossary.decisions.loading import load_decisions
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.stretches import split_stretches
from defext_allennlp.glossary.writers.formats import FORMATS

_ERRORS: dict[int | str, dict[str, Any]] = {
    413: {"description": "The body is larger than `--max-upload`."},
    422: {"description": "The input cannot be read, or is not in English. `detail` says why."},
}


def choice(*names: str) -> Any:
    """A query parameter `format` that is one of these."""
    return Query(
        alias="format", pattern=f"^({'|'.join(names)})$", json_schema_extra={"enum": names}
    )


def api_routes(pipeline: Pipeline, finder: Pipeline, decisions: Optional[Path]) -> APIRouter:
    """`finder` has the model, and passes every proposal. `pipeline` has the user's settings."""
    routes = APIRouter(responses=_ERRORS)

    def decided() -> Decisions:
        return load_decisions(decisions, missing_ok=True) if decisions else {}

    @routes.post("/extract", openapi_extra=BODY)
    def extract(
        uploads: Uploads,
        output_format: Annotated[str, choice("json", *FORMATS)] = "json",
        threshold: Annotated[float, Query(ge=0, le=1)] = pipeline.threshold,
        key_terms: bool = pipeline.key_terms,
    ) -> Response:
        """A list of entries, or in another `format` the file that `defext extract` writes."""
        own = replace(pipeline, threshold=threshold, key_terms=key_terms, decisions=decided())
        sources = _sources(uploads)
        stretches = [stretch for one in sources for stretch in split_stretches(one, _refuse)]
        # Records come from a reading of their own.
        read = stretches if output_format != "records" else []
        senses = [sense for stretch in read for sense in finder.entries(stretch)]
        if output_format == "json":
            return JSONResponse([entry.to_json() for entry in glossary(own, senses, sources)])
        return download(own, senses, sources, output_format)

    @routes.post("/check", openapi_extra=BODY)
    def check(
        uploads: Uploads,
        output_format: Annotated[str, choice("json", *REPORTS)] = "json",
        per_source: bool = False,
    ) -> Response:
        """A list of findings, or in another `format` the lines that `defext check` prints."""
        findings = check_sources(
            _sources(uploads), decisions=decided(), per_source=per_source, on_error=_refuse
        )
        if output_format == "json":
            return JSONResponse([finding.to_json() for finding in findings])
        return PlainTextResponse("".join(f"{REPORTS[output_format](own)}\n" for own in findings))

    return routes


def _sources(uploads: list[Upload]) -> list[Source]:
    return [source for upload in uploads for source in upload.sources(upload.name or "<text>")]


def _refuse(error: InputError) -> NoReturn:
    raise error
