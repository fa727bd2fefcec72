import pickle
import tarfile
import warnings
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Optional

from defext_allennlp.core.errors import InputError

if TYPE_CHECKING:
    from allennlp.models import Archive

    from defext_allennlp.predictors.definition_extractor import DefinitionExtractorPredictor


def import_allennlp(purpose: str, packages: Sequence[str] = ()) -> None:
    """Also registers this project's classes, and those of a user's `packages`."""
    if not find_spec("allennlp"):
        raise InputError(
            f"{purpose} needs an extra, and AllenNLP:\n  pip install 'defext_allennlp[train]'\n"
            "  pip install --no-deps allennlp==2.10.1 fairscale==0.4.6"
        )
    with warnings.catch_warnings(action="ignore"):  # Of deprecations inside AllenNLP.
        from allennlp.common.util import import_module_and_submodules

        import defext_allennlp.plugin  # noqa: F401

    for package in packages:
        try:
            import_module_and_submodules(package)
        except ModuleNotFoundError as error:
            raise InputError(f"Cannot import {package}: {error}") from None


def open_archive(path: Path, *, is_trusted: bool = False) -> "Archive":
    """`path` is a `model.tar.gz`, or the folder of a training run."""
    if not path.exists():
        raise InputError(f"There is no model at {path}.")
    import_allennlp(f"{path} is not an exported model, and an archive")

    from allennlp.common.checks import ConfigurationError
    from allennlp.models.archival import CONFIG_NAME, extracted_archive, load_archive

    from defext_allennlp.extraction.trust import only_safe_parts

    faults = (OSError, EOFError, ValueError, RuntimeError, tarfile.TarError, zlib.error)
    try:
        with (
            nullcontext(path) if path.is_dir() else extracted_archive(path) as folder,
            nullcontext() if is_trusted else only_safe_parts(Path(folder, CONFIG_NAME)),
        ):
            return load_archive(folder)
    except (*faults, pickle.UnpicklingError, ConfigurationError) as error:
        raise InputError(f"{path} is not a whole archive of a definition model: {error}") from None


def load_predictor(
    path: Path,
    *,
    context: bool = True,
    threshold: Optional[float] = None,
    needs_spans: bool = True,
    is_trusted: bool = False,
) -> "DefinitionExtractorPredictor":
    archive = open_archive(path, is_trusted=is_trusted)

    from allennlp.predictors import Predictor

    from defext_allennlp.models.sentence_classifier import DefinitionSentenceClassifier

    if archive.model.default_predictor != "definition_extractor":
        raise InputError(f"{path} is not a model that finds definitions.")
    if needs_spans and isinstance(archive.model, DefinitionSentenceClassifier):
        raise InputError(f"{path} only classifies sentences, and this needs terms and definitions.")
    if not context:
        archive.validation_dataset_reader.drop_context()
    if threshold is not None:
        archive.model.threshold = threshold
    return Predictor.from_archive(archive)
