"""A training config as plain data, and the documents that its reader reads."""

import json
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import import_module_and_submodules
from allennlp.data import DatasetReader

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.records import to_record
from defext_allennlp.plugin.dataset_readers.document_reader import DocumentReader

Config = dict[str, Any]


def read_config(path: Path, overrides: str) -> Config:
    if not path.is_file():
        raise InputError(f"There is no config at {path}.")
    try:
        config = Params.from_file(path, overrides).as_dict(quiet=True)
    except (RuntimeError, ValueError, AttributeError, ConfigurationError) as error:
        raise InputError(f"Cannot read the config {path}: {str(error).strip()}") from None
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


def to_jsonl(documents: Iterable[Document]) -> str:
    return "".join(json.dumps(to_record(document)) + "\n" for document in documents)


def import_packages(packages: Iterable[str]) -> None:
    """Registers the classes in a user's own packages."""
    for package in packages:
        try:
            import_module_and_submodules(package)
        except ModuleNotFoundError as error:
            raise InputError(f"Cannot import {package}: {error}") from None
