"""
Training on from an archive. AllenNLP's `from_archive` leaves only the old archive's path in the new
one. Here the old settings are written into the new config, so that the new archive stands alone.
"""

import json
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, Optional

from allennlp.commands.train import TrainModel
from allennlp.common import Lazy, Params
from allennlp.common.file_utils import cached_path
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Vocabulary
from allennlp.models import Model, archival
from allennlp.nn.util import read_state_dict
from allennlp.training import util as training_util

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.compat import plain_errors
from defext_allennlp.plugin.preprocessing import encoder_files

Config = dict[str, Any]

_FINE_TUNING = "fine_tuning"
_INHERITED = {
    "data_loader",
    "validation_data_loader",
    "vocabulary",
    "include_in_archive",
    "random_seed",
    "numpy_seed",
    "pytorch_seed",
}
# These belong to the old run's data or machine.
_NOT_INHERITED = ["batches_per_epoch", "max_instances", "cuda_device", "teacher"]


def complete_config(config: Config) -> Config:
    """Fills in a `from_archive` config for one of this project's models. Any other is unchanged."""
    model = config.get("model")
    if not isinstance(model, dict) or model.get("type") != "from_archive":
        return config
    archive_file = model.get("archive_file", "")
    with _opened(archive_file) as folder:
        stored = Params(json.loads((folder / archival.CONFIG_NAME).read_bytes()))
    model_class, _ = Model.resolve_class_name(stored["model"]["type"])
    if not model_class.__module__.startswith("defext_allennlp."):
        return config
    remove_keys_from_params(stored["model"])
    remove_keys_from_params(stored, _NOT_INHERITED)
    old = stored.as_dict(quiet=True)

    reader = config.get("dataset_reader") or {}
    if (labels := old["dataset_reader"].get("labels")) and {*reader.get("labels", ())} - {*labels}:
        raise InputError(f"Fine-tuning cannot add labels to the archive's: {', '.join(labels)}.")
    old.setdefault("validation_dataset_reader", old["dataset_reader"])
    changes = {
        "dataset_reader": reader,
        "validation_dataset_reader": config.get("validation_dataset_reader") or reader,
        "model": {key: model[key] for key in model.keys() - {"type", "archive_file"}},
        "trainer": config.get("trainer") or {},
    }
    return (
        {key: old[key] for key in _INHERITED & old.keys()}
        | config
        # Building a part empties its settings, so the two readers must share none.
        | {key: deepcopy(old[key] | changed) for key, changed in changes.items()}
        | {"type": _FINE_TUNING, "archive_file": archive_file}
    )


@TrainModel.register(_FINE_TUNING)
class FineTuning(TrainModel):
    """The usual run, with the vocabulary and the first weights of `archive_file`."""

    @classmethod
    def from_params(
        cls, params: Params, serialization_dir: str, local_rank: int, **extras: Any
    ) -> TrainModel:
        with plain_errors(), _opened(params.pop("archive_file")) as folder:
            vocabulary = Vocabulary.from_files(folder / "vocabulary")
            weights = read_state_dict(archival.get_weights_path(folder))
        params.pop("vocabulary", None)
        settings = params.pop("model")

        def build_model(**given: Any) -> Model:
            model = Model.from_params(settings, **given)
            model.load_state_dict(weights)
            return model

        return TrainModel.from_params(
            params,
            serialization_dir=serialization_dir,
            local_rank=local_rank,
            ddp_accelerator=extras.get("ddp_accelerator"),
            vocabulary=Lazy(lambda instances: vocabulary),
            model=Lazy(build_model),
        )


@contextmanager
def _opened(archive_file: str) -> Iterator[Path]:
    """`archive_file` may also be the folder of a run."""
    with ExitStack() as stack:
        try:
            folder = Path(cached_path(archive_file))
            if not folder.is_dir():
                folder = Path(stack.enter_context(archival.extracted_archive(folder)))
        except (OSError, ValueError, EOFError, tarfile.TarError, zlib.error) as error:
            raise InputError(f"Cannot fine-tune '{archive_file}': {error}") from None
        if not all((folder / name).exists() for name in (archival.CONFIG_NAME, "vocabulary")):
            raise InputError(f"Cannot fine-tune '{archive_file}': it is not a training's archive.")
        yield folder


_create_serialization_dir = training_util.create_serialization_dir


def _begin_run(params: Params, serialization_dir: str, *args: Any, **kwargs: Any) -> None:
    """The one step that every run takes before it writes the config that its archive will hold."""
    with plain_errors():
        params.params = complete_config(params.params)
        archive_file: Optional[str] = params.params.get("archive_file")
        # `--force` would delete it.
        if archive_file and Path(archive_file).resolve().is_relative_to(
            Path(serialization_dir).resolve()
        ):
            raise InputError(f"{serialization_dir} holds the archive. Fine-tune into a new folder.")
        _create_serialization_dir(params, serialization_dir, *args, **kwargs)
        if archive_file:
            with _opened(archive_file) as folder:
                if (encoder := folder / encoder_files.FOLDER).is_dir():
                    shutil.copytree(
                        encoder, Path(serialization_dir, encoder.name), dirs_exist_ok=True
                    )


training_util.create_serialization_dir = _begin_run
