"""Where the project keeps things between runs."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return platformdirs.user_cache_path("defext")


def corpora_folder() -> Path:
    return Path(os.environ.get("DEFEXT_DATA") or cache_folder() / "corpora").expanduser()
