"""What `--model` may name."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.inference.export_folder import (
    POINTER_FORMAT,
    is_export,
    opening,
    read_manifest,
)
from defext_allennlp.inference.exported import ExportedModel
from defext_allennlp.inference.exported_pointer import ExportedPointer
from defext_allennlp.inference.predictor import DocumentPredictor, check_finds_spans

BUNDLED = Path(__file__).parent.parent / "inference" / "bundled"


def load_model(
    path: Optional[Path] = None,
    *,
    context: bool = True,
    threshold: Optional[float] = None,
    threads: int = 0,
    needs_spans: bool = True,
    skim: bool = False,
) -> DocumentPredictor:
    """An exported model, an archive, or without `path` the bundled model. See `CrfDecoder`."""
    path = path or BUNDLED
    if is_export(path):
        with opening(path):
            settings = read_manifest(path)
            if settings["format_version"] == POINTER_FORMAT:
                pointer = ExportedPointer(path, settings, threads, skim=skim)
                return pointer.set_options(context, threshold)
            model = ExportedModel(
                path, settings, context=context, threshold=threshold, threads=threads
            )
        if needs_spans:
            check_finds_spans(model, path)
        return model
    if not path.exists():
        raise InputError(f"There is no model at {path}.")
    import_allennlp(f"{path} is not an exported model, and an archive")

    from defext_allennlp.plugin.archives import load_predictor

    return load_predictor(path, context=context, threshold=threshold, needs_spans=needs_spans)


def import_allennlp(purpose: str) -> None:
    """Imports the plugin, or says what to install for `purpose`."""
    if not find_spec("allennlp"):
        raise InputError(
            f"{purpose} needs an extra, and AllenNLP:\n  pip install 'defext_allennlp[train]'\n"
            "  pip install --no-deps allennlp==2.10.1 fairscale==0.4.6"
        )
    with warnings.catch_warnings(action="ignore"):  # Of deprecations inside AllenNLP.
        import defext_allennlp.plugin  # noqa: F401
