"""Every fix that AllenNLP 2.10.1 needs on today's libraries. Importing this module applies them."""

import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Optional

import numpy
import torch
from allennlp.commands import predict
from allennlp.common import cached_transformers, file_utils
from allennlp.training import Checkpointer
from allennlp.training.moving_average import MovingAverage

from defext_allennlp.core.errors import InputError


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


def _allow_transformer_tokenizers() -> None:
    """AllenNLP passes `add_special_tokens`, which transformers now refuses as a method's name."""
    original = cached_transformers.get_tokenizer

    def get_tokenizer(model_name: str, **kwargs: Any) -> Any:
        kwargs.pop("add_special_tokens", None)
        return original(model_name, **kwargs)

    cached_transformers.get_tokenizer = get_tokenizer


def _allow_numpy_learning_rates() -> None:
    """`--recover` with the cosine schedule meets a numpy scalar, which `torch.load` now refuses."""
    scalar: Any = numpy.float64(0).__reduce__()[0]
    torch.serialization.add_safe_globals([scalar, numpy.dtype, numpy.dtypes.Float64DType])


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


def _repair_reduce_on_plateau() -> None:
    """AllenNLP passes `verbose`, which torch has removed."""
    original = torch.optim.lr_scheduler.ReduceLROnPlateau.__init__

    def initialize(self: Any, *args: Any, verbose: bool = False, **kwargs: Any) -> None:
        original(self, *args, **kwargs)

    torch.optim.lr_scheduler.ReduceLROnPlateau.__init__ = initialize  # type: ignore[method-assign]


def _confine_archives() -> None:
    """`load_archive` would write a member named `../x` outside its folder."""
    tarfile.TarFile.extraction_filter = staticmethod(tarfile.data_filter)


def _survive_undecodable_lines() -> None:
    """One byte that is not UTF-8 would end `allennlp predict`. Let the predictor report it."""
    predict.open_compressed = partial(
        file_utils.open_compressed, encoding="utf-8-sig", errors="surrogateescape"
    )


_allow_transformer_tokenizers()
_allow_numpy_learning_rates()
_recover_moving_averages()
_skip_truncated_checkpoints()
_repair_reduce_on_plateau()
_confine_archives()
_survive_undecodable_lines()
