import pickle
import tarfile
import zlib
from contextlib import nullcontext
from pathlib import Path
from typing import Optional

from allennlp.common.checks import ConfigurationError
from allennlp.models import Archive, archival
from allennlp.predictors import Predictor

from defext_allennlp.core.errors import InputError
from defext_allennlp.inference.predictor import check_finds_spans
from defext_allennlp.plugin.predictors.definition_extractor import DefinitionExtractorPredictor
from defext_allennlp.plugin.trust import check_config

_FILE_FAULTS = (OSError, EOFError, tarfile.TarError, zlib.error, pickle.UnpicklingError)
_CONFIG_FAULTS = (ConfigurationError, AttributeError, KeyError, RuntimeError, TypeError, ValueError)


def open_archive(path: Path, *, is_trusted: bool = False) -> Archive:
    """`path` is a `model.tar.gz`, or the folder of a training run."""
    if not path.exists():
        raise InputError(f"There is no model at {path}.")
    try:
        with nullcontext(path) if path.is_dir() else archival.extracted_archive(path) as folder:
            if not is_trusted:
                check_config(Path(folder, archival.CONFIG_NAME))
            return archival.load_archive(folder)
    except (*_FILE_FAULTS, *_CONFIG_FAULTS) as error:
        raise InputError(f"{path} is not a whole archive of a definition model: {error}") from None


def load_predictor(
    path: Path,
    *,
    context: bool = True,
    threshold: Optional[float] = None,
    needs_spans: bool = True,
    is_trusted: bool = False,
) -> DefinitionExtractorPredictor:
    archive = open_archive(path, is_trusted=is_trusted)
    if archive.model.default_predictor == "definition_pointer":
        return Predictor.from_archive(archive).set_options(context, threshold)
    if archive.model.default_predictor != "definition_extractor":
        raise InputError(f"{path} is not a model that finds definitions.")
    if not context:
        archive.validation_dataset_reader.drop_context()
    if threshold is not None:
        archive.model.threshold = threshold
    predictor = Predictor.from_archive(archive)
    if needs_spans:
        check_finds_spans(predictor, path)
    return predictor
