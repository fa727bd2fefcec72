from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Optional

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from defext_allennlp.apps.server.api import api_routes
from defext_allennlp.apps.server.guard import Guard
from defext_allennlp.apps.server.page import page_routes
from defext_allennlp.apps.server.review import Conflict, Review
from defext_allennlp.apps.server.shelf import Shelf
from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.pipeline import Pipeline

DEFAULT_DECISIONS = Path("glossary.yaml")


def make_app(
    pipeline: Pipeline,
    files: Sequence[Path],
    decisions: Optional[Path],
    *,
    guard: Guard,
    max_upload: int,
    encoding: Optional[str] = None,
) -> FastAPI:
    """Without `decisions`, the page keeps them in the default file, and the API applies none."""
    # A decision may keep a definition of any score.
    finder = replace(pipeline, threshold=0)
    review = Review(pipeline, Shelf(finder, encoding), decisions or DEFAULT_DECISIONS)
    review.decisions()  # A slip in the file shows before the model loads.
    finder.loaded()

    @asynccontextmanager
    async def reading(app: FastAPI) -> AsyncIterator[None]:
        for file in files:
            review.shelf.open_file(file)
        yield
        review.shut_down()

    app = FastAPIOffline(
        title="defext",
        summary="Finds the terms that a text defines, and checks how it uses them.",
        version=version("defext_allennlp"),
        redoc_url=None,
        # Swagger UI would otherwise send the description's address to an online validator.
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=max_upload,
        lifespan=reading,
        exception_handlers={InputError: _explain},
    )
    app.middleware("http")(guard)
    # The guard checks the token. This gives the docs a field for it.
    described = [Depends(HTTPBearer(auto_error=False))] if guard.token else []
    app.include_router(api_routes(pipeline, finder, decisions), dependencies=described)
    app.include_router(page_routes(review))
    return app


def _explain(request: Request, error: Exception) -> Response:
    return JSONResponse({"detail": str(error)}, 409 if isinstance(error, Conflict) else 422)
