"""The fixes that AllenNLP 2.10.1 needs for what the docs show. Importing this applies them."""

import os
import shutil
import sys
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from types import TracebackType
from typing import Any, Optional

from allennlp.commands import predict
from allennlp.common import file_utils
from allennlp.models import archival
from allennlp.training import Checkpointer
from allennlp.training.moving_average import MovingAverage
from huggingface_hub import constants as hub_constants
from transformers import modeling_utils

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.records import to_record
from defext_allennlp.core.tarballs import unpack_tarball


@contextmanager
def plain_errors() -> Iterator[None]:
    """
    AllenNLP's commands show every exception with its traceback, through a hook that they install
    after plugins are loaded. So an `InputError` on its way out puts a plainer hook in front.
    """
    try:
        yield
    except InputError:
        sys.excepthook = partial(_show_plainly, sys.excepthook)
        raise


def _show_plainly(
    hook: Any, kind: type[BaseException], error: BaseException, traceback: Optional[TracebackType]
) -> None:
    if isinstance(error, InputError):
        print(f"\nerror: {error}", file=sys.stderr)
    else:
        hook(kind, error, traceback)


def _recover_moving_averages() -> None:
    """`--recover` would swap the live parameters for saved copies, and average those for ever."""

    def load_state_dict(self: MovingAverage, state: dict[str, Any]) -> None:
        for name, shadow in self._shadows.items():
            shadow.copy_(state["shadows"][name])

    MovingAverage.state_dict = lambda self: {"shadows": self._shadows}
    MovingAverage.load_state_dict = load_state_dict


def _skip_truncated_checkpoints() -> None:
    """A run killed while saving leaves half a checkpoint, on which `--recover` would stop."""
    original = Checkpointer.load_checkpoint

    def load_checkpoint(self: Checkpointer) -> Any:
        while (files := self.find_latest_checkpoint()) and not all(map(zipfile.is_zipfile, files)):
            # AllenNLP never overwrites a checkpoint, so the halves have to go.
            for file in files:
                Path(file).unlink(missing_ok=True)
        return original(self)

    Checkpointer.load_checkpoint = load_checkpoint


def _survive_undecodable_lines() -> None:
    """One byte that is not UTF-8 would end `allennlp predict`. Let the predictor report it."""
    predict.open_compressed = partial(
        file_utils.open_compressed, encoding="utf-8-sig", errors="surrogateescape"
    )


def _confine_archives() -> None:
    """`load_archive` would write a member named `../x` outside its folder."""

    @contextmanager
    def extracted_archive(file: str | Path, cleanup: bool = True) -> Iterator[str]:
        with ExitStack() as stack:
            folder = mkdtemp()
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            unpack_tarball(Path(file), Path(folder))
            if not cleanup:
                stack.pop_all()
            yield folder

    archival.extracted_archive = extracted_archive


def _write_predictions_as_records() -> None:
    """`evaluate --predictions-output-file` calls `to_json` on whatever a model returns."""
    Document.to_json = lambda self: to_record(self.cropped())  # type: ignore[attr-defined]


def _only_download_from_the_hub() -> None:
    """
    Hugging Face's libraries report on each download. For an encoder without safetensors,
    transformers also sends its name and the user's token to a service that converts it.
    """
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # For hf_xet, and for other processes.
    hub_constants.HF_HUB_DISABLE_TELEMETRY = True  # AllenNLP has imported the hub already.
    modeling_utils.auto_conversion = lambda *args, **kwargs: None


_recover_moving_averages()
_skip_truncated_checkpoints()
_survive_undecodable_lines()
_confine_archives()
_write_predictions_as_records()
_only_download_from_the_hub()
