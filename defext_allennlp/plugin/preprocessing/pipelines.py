"""Finding and loading installed spaCy pipelines. Nothing is ever installed from here."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from defext_allennlp.core.errors import InputError


def is_pipeline(name: str) -> bool:
    import spacy

    return spacy.util.is_package(name) or (Path(name) / "meta.json").is_file()


def pipeline_version(name: str) -> str:
    import spacy

    _require(name)
    folder = spacy.util.get_package_path(name) if spacy.util.is_package(name) else Path(name)
    meta = spacy.util.load_meta(folder / "meta.json")
    return f"{meta['lang']}_{meta['name']} {meta['version']} on spaCy {spacy.about.__version__}"


def load_pipeline(name: str, *, exclude: Iterable[str]) -> Any:
    import spacy

    _require(name)
    return spacy.load(name, exclude=list(exclude))


def _require(name: str) -> None:
    if not is_pipeline(name):
        raise InputError(
            f"The spaCy pipeline '{name}' is not installed. Run: python -m spacy download {name}"
        )
