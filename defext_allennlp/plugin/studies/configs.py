"""A training config as plain data, and the documents that its reader reads."""

import json
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path
from typing import Any, Optional

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import import_module_and_submodules
from allennlp.data import DatasetReader

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.files import find_files, read_lines
from defext_allennlp.corpora.recognition import is_marked
from defext_allennlp.corpora.splits import read_documents
from defext_allennlp.plugin.dataset_readers.document_reader import DocumentReader
from defext_allennlp.plugin.fine_tuning import complete_config

Config = dict[str, Any]


def read_config(path: Path, overrides: str) -> Config:
    if not path.is_file():
        raise InputError(f"There is no config at {path}.")
    try:
        config = Params.from_file(path, overrides).as_dict(quiet=True)
    except (RuntimeError, ValueError, AttributeError, ConfigurationError) as error:
        raise InputError(f"Cannot read the config {path}: {str(error).strip()}") from None
    config = complete_config(config) if isinstance(config, dict) else config
    for key in ("dataset_reader", "model", "train_data_path", "trainer"):
        if not isinstance(config, dict) or not config.get(key):
            raise InputError(f"{path} is not a training config: it has no '{key}'.")
    return config


def read_data(config: Config, data: str) -> list[Document]:
    try:
        reader = DatasetReader.from_params(Params(deepcopy(config["dataset_reader"])))
    except ConfigurationError as error:
        raise InputError(f"The config's dataset_reader is wrong: {error}") from None
    if not isinstance(reader, DocumentReader):
        raise InputError("The config's dataset_reader must be one of this project's.")
    return [document for document in reader.read_documents(data) if document.sentences]


def read_roles(config: Config, test: Optional[str]) -> dict[str, str]:
    """A `Run`'s data: the config's own, scored on `test` or else on the validation data."""
    dev = config.get("validation_data_path")
    if not (dev or test):
        raise InputError("The config has no 'validation_data_path' to score. Give --test.")
    paths = {"train": config["train_data_path"], "dev": dev, "scored": test or dev}
    return {role: _as_jsonl(config, path) for role, path in paths.items() if path}


def _as_jsonl(config: Config, data: str) -> str:
    if config["dataset_reader"].get("type") != "marked":
        return to_jsonl(read_data(config, data))
    if not is_marked(data):
        return to_jsonl(read_documents(data, "jsonl"))
    files = find_files(Path(data).expanduser(), "*.jsonl")
    return "".join(line + "\n" for file in files for line in read_lines(file))


def seeds_of(config: Config, count: int) -> range:
    first = config.get("random_seed") or 0
    return range(first, first + count)


def with_seed(config: Config, seed: int) -> Config:
    return config | dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), seed)


def to_jsonl(documents: Iterable[Document]) -> str:
    return "".join(json.dumps(to_record(document)) + "\n" for document in documents)


def import_packages(packages: Iterable[str]) -> None:
    """Registers the classes in a user's own packages."""
    for package in packages:
        try:
            import_module_and_submodules(package)
        except ModuleNotFoundError as error:
            raise InputError(f"Cannot import {package}: {error}") from None
