import pickle
import tarfile
import warnings
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Optional

from defext_allennlp.core.errors import InputError

if TYPE_CHECKING:
    from allennlp.models import Archive

    from defext_allennlp.predictors.definition_extractor import DefinitionExtractorPredictor


def open_archive(path: Path) -> "Archive":
    """`path` is a `model.tar.gz`, or the folder of a training run."""
    if not path.exists():
        raise InputError(f"There is no model at {path}.")
    if not find_spec("allennlp"):
        raise InputError(
            f"{path} is not an exported model, and an archive needs AllenNLP: see docs/setup.md."
        )

    with warnings.catch_warnings(action="ignore"):  # Of deprecations inside AllenNLP.
        from allennlp.common.checks import ConfigurationError
        from allennlp.models import load_archive

        import defext_allennlp.plugin  # noqa: F401

    faults = (OSError, EOFError, tarfile.TarError, zlib.error, pickle.UnpicklingError)
    try:
        return load_archive(path)
    except (*faults, ConfigurationError) as error:
        raise InputError(f"{path} is not a whole archive of a definition model: {error}") from None


def load_predictor(
    path: Path, *, window_size: Optional[int] = None, threshold: Optional[float] = None
) -> "DefinitionExtractorPredictor":
    archive = open_archive(path)

    from allennlp.predictors import Predictor

    if window_size:
        archive.validation_dataset_reader.window_size = window_size
    if threshold is not None:
        archive.model.threshold = threshold
    return Predictor.from_archive(archive)
