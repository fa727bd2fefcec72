"""`defext serve`: the review page and the HTTP API."""

from importlib.util import find_spec

HAS_EXTRA = all(map(find_spec, ("fastapi", "fastapi_offline", "python_multipart", "uvicorn")))

if not HAS_EXTRA:
    # AllenNLP's --include-package imports every module that it can find.
    __path__ = []
