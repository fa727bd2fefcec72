"""The review page, and the routes that its script calls. They are no part of the public API."""

from dataclasses import replace
from importlib.resources import files
from itertools import count
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.responses import HTMLResponse, JSONResponse

from defext_allennlp.apps.server.api import choice
from defext_allennlp.apps.server.outputs import download
from defext_allennlp.apps.server.review import Change, Conflict, Review
from defext_allennlp.apps.server.shelf import OpenDocument
from defext_allennlp.apps.server.uploads import Uploads
from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.writers.formats import FORMATS
from defext_allennlp.glossary.writers.page import assemble, source_views

_SCRIPTS = ("connection.js", "editor.js", "review.js", "start.js")


def page_routes(review: Review) -> APIRouter:
    routes, shelf, pastes = APIRouter(include_in_schema=False), review.shelf, count(1)
    page = assemble(
        "\n".join(map(_part, _SCRIPTS)),
        style=_part("review.css"),
        tools=_part("tools.html"),
        filters=_part("filters.html"),
        rest=_part("rest.html"),
        connects="self",
    )

    @routes.get("/")
    def show_page() -> Response:
        return HTMLResponse(page)

    @routes.get("/review")
    def show_state(known: str = "") -> Response:
        state = review.state(known)
        return JSONResponse(state) if state else Response(status_code=204)

    @routes.post("/review/decisions", status_code=204)
    def decide(file: Annotated[str, Body()], changes: list[Change]) -> None:
        # A tab may outlive its server, and another may take the port.
        if file != str(review.file):
            raise Conflict(f"The server now saves in {review.file}, and not in {file}.")
        review.save(changes)

    @routes.post("/review/documents", status_code=204)
    def open_documents(uploads: Uploads) -> None:
        for upload in uploads:
            name = upload.name or f"Pasted text {next(pastes)}"
            shelf.open(OpenDocument(name, sources=upload.sources(name)))

    @routes.get("/review/documents/{identity}")
    def show_document(identity: str) -> Response:
        return JSONResponse(source_views(document(identity).sources or ()))

    @routes.delete("/review/documents/{identity}", status_code=204)
    def close_document(identity: str) -> None:
        shelf.close(document(identity))

    @routes.get("/review/export")
    def export(output_format: Annotated[str, choice(*FORMATS)], key_terms: bool) -> Response:
        documents = shelf.documents()
        if not all(own.is_read for own in documents):
            raise InputError("The text is still being read. Export it once that is done.")
        senses = [sense for own in documents for sense in own.senses]
        sources = [source for own in documents for source in own.sources or ()]
        pipeline = replace(review.pipeline(), key_terms=key_terms)
        return download(pipeline, senses, sources, output_format)

    def document(identity: str) -> OpenDocument:
        if found := shelf.find(identity):
            return found
        raise HTTPException(404, "That document is no longer open.")

    return routes


def _part(name: str) -> str:
    return files(__package__).joinpath("page_parts", name).read_text("utf-8")
