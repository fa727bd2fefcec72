"""
An archive's config can name any Python class, and some of AllenNLP's own download or run code.
So `defext` builds only the parts that do neither.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from allennlp.common import Registrable

from defext_allennlp.core.errors import InputError

_SAFE_MODULES = (
    "defext_allennlp.",
    "torch.nn.",
    "allennlp.nn.activations",
    "allennlp.nn.regularizers.",
    "allennlp.data.vocabulary",
    "allennlp.data.token_indexers.single_id_token_indexer",
    "allennlp.data.token_indexers.token_characters_indexer",
    "allennlp.modules.seq2seq_encoders.",
    "allennlp.modules.seq2vec_encoders.boe_encoder",
    "allennlp.modules.seq2vec_encoders.cnn_",
    "allennlp.modules.seq2vec_encoders.pytorch_seq2vec_wrapper",
    "allennlp.modules.text_field_embedders.",
    "allennlp.modules.token_embedders.embedding",
    "allennlp.modules.token_embedders.token_characters_encoder",
)
# The first loads another archive, and the second moves the folder that parts write to.
_UNSAFE_KEYS = {"_pretrained", "serialization_dir"}


@contextmanager
def only_safe_parts(config: Path) -> Iterator[None]:
    # As JSON, since AllenNLP would run it as jsonnet, which can read other files.
    json.loads(config.read_bytes(), object_hook=_check_keys)
    original = Registrable.resolve_class_name.__func__

    def resolve(cls: Any, name: str) -> Any:
        found, _ = Registrable._registry[cls].get(name, (None, None))
        if not (found and found.__module__.startswith(_SAFE_MODULES)):
            raise _refusal(name)
        return original(cls, name)

    with patch.object(Registrable, "resolve_class_name", classmethod(resolve)):
        yield


def _check_keys(settings: dict[str, Any]) -> None:
    for key in _UNSAFE_KEYS.intersection(settings):
        raise _refusal(key)


def _refusal(name: str) -> InputError:
    return InputError(
        f"The model uses '{name}', which defext does not load because it could run the code of "
        "whoever made the model. If you trust them, use it with the allennlp commands."
    )
