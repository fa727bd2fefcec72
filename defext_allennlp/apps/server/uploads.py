"""A request's text or files, as sources. No request can name a path on this machine."""

import json
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple, Optional

import webencodings
from fastapi import Depends, HTTPException, Query, Request
from starlette.datastructures import UploadFile

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import READERS, format_of, read_sources
from defext_allennlp.documents.source import Source

_TEXT = {"type": "string", "example": "“Firing Fee” means the charge for one shelf."}
_FILE = {"type": "string", "format": "binary"}
# A route's `openapi_extra`. By itself, FastAPI describes one type of body for a route.
BODY = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {
                "schema": {"type": "object", "properties": {"text": _TEXT}, "required": ["text"]}
            },
            "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}}},
            "text/plain": {"schema": _TEXT},
        },
    }
}
_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
_USAGE = 'Send {"text": "…"} as JSON, the text as text/plain, or a form with `file` or `text`.'


class Upload(NamedTuple):
    # A file's. Bare text has none.
    name: Optional[str]
    data: bytes
    file_format: Optional[str]
    encoding: Optional[str]

    def sources(self, name: str) -> list[Source]:
        file_format = self.file_format or format_of(Path(self.name or ""))
        if file_format not in READERS:
            raise InputError(f"{name}: save it as one of {', '.join(READERS)}.")
        # Alone in its folder, a LaTeX file can include nothing.
        with TemporaryDirectory() as folder:
            path = Path(folder, "upload")
            path.write_bytes(self.data)
            options: dict[str, Any] = {"file_format": file_format, "encoding": self.encoding}
            return list(read_sources(path, shown_as=Path(name), **options))


async def _uploads(
    request: Request,
    input_format: Annotated[
        Optional[str], Query(description=f"One of {', '.join(READERS)}. Default: by extension.")
    ] = None,
    encoding: Annotated[Optional[str], Query(description="Of text files. Default: UTF-8.")] = None,
) -> list[Upload]:
    if input_format not in (None, *READERS):
        raise InputError(f"input_format must be one of {', '.join(READERS)}.")
    if encoding and not webencodings.lookup(encoding):
        raise InputError(f"{encoding!r} is not a known encoding, such as windows-1252.")

    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type in ("text/plain", "application/octet-stream"):
        return [Upload(None, await request.body(), input_format, encoding)]
    if media_type == "application/json":
        return [_of_text(_text_in(await request.body()), input_format)]
    if media_type not in _FORMS:
        raise HTTPException(415, _USAGE)

    async with request.form(max_part_size=request.app.max_body_size) as form:
        uploads = [
            Upload(PureWindowsPath(file.filename).name, await file.read(), input_format, encoding)
            for file in form.getlist("file")
            if isinstance(file, UploadFile) and file.filename
        ]
        if form.get("text") or not uploads:
            uploads.append(_of_text(form.get("text"), input_format))
    if len({upload.name for upload in uploads}) < len(uploads):
        raise InputError("Two of the files have one name.")
    return uploads


def _text_in(body: bytes) -> object:
    try:
        values = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError(f"The body is not JSON. {_USAGE}") from None
    return values.get("text") if isinstance(values, dict) else None


def _of_text(text: object, file_format: Optional[str]) -> Upload:
    if not isinstance(text, str):
        raise InputError(_USAGE)
    return Upload(None, text.encode(errors="replace"), file_format, None)


Uploads = Annotated[list[Upload], Depends(_uploads)]
