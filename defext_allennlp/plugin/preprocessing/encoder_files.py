"""A Hugging Face encoder's configuration and tokenizer travel in the archive, to load offline."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import staged

# A training config names this folder in `include_in_archive`.
FOLDER = "encoder"


def encoder_files(model_name: Optional[str], serialization_dir: Optional[str]) -> str:
    """Where to load them from: the run's or archive's own copy, which is made if it is missing."""
    folder = Path(serialization_dir) / FOLDER if serialization_dir else None
    if folder and folder.is_dir():
        return str(folder)
    if not model_name:
        raise InputError(
            "The transformer embedder needs 'pretrained_file', and its training config needs "
            f"include_in_archive: ['{FOLDER}']."
        )
    if not folder:
        return model_name

    from transformers import AutoConfig, AutoTokenizer

    with loading(model_name):
        config = AutoConfig.from_pretrained(model_name, trust_remote_code=False)
        tokenizer = AutoTokenizer.from_pretrained(
            model_name, add_prefix_space=True, trust_remote_code=False
        )
    try:
        with staged(folder) as draft:
            config.save_pretrained(draft)
            tokenizer.save_pretrained(draft)
    except OSError:
        if not folder.is_dir():  # Else another rank was first.
            raise
    return str(folder)


@contextmanager
def loading(model_name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the encoder '{model_name}': {error}") from None
