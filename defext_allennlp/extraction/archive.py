import pickle
import tarfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Optional

from defext_allennlp.core.errors import InputError

if TYPE_CHECKING:
    from defext_allennlp.predictors.definition_extractor import DefinitionExtractorPredictor


def load_predictor(
    path: Path, *, window_size: Optional[int] = None, threshold: Optional[float] = None
) -> "DefinitionExtractorPredictor":
    """`path` is a `model.tar.gz`, or the folder of a training run."""
    if not path.exists():
        raise InputError(f"There is no model at {path}.")

    from allennlp.common.checks import ConfigurationError
    from allennlp.models import load_archive
    from allennlp.predictors import Predictor

    import defext_allennlp.plugin  # noqa: F401

    faults = (OSError, EOFError, tarfile.TarError, zlib.error, pickle.UnpicklingError)
    try:
        archive = load_archive(path)
    except (*faults, ConfigurationError) as error:
        raise InputError(f"{path} is not a whole archive of a definition model: {error}") from None
    if window_size:
        archive.validation_dataset_reader.window_size = window_size
    if threshold is not None:
        archive.model.threshold = threshold
    return Predictor.from_archive(archive)
