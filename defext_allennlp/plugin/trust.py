"""
An archive's config can name any Python class, and some of AllenNLP's own download or run code.
So `defext` reads the config first, and loads only archives whose parts do neither.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Union, get_args, get_origin

from allennlp.common import Lazy, Params, Registrable
from allennlp.common.from_params import infer_params
from allennlp.common.params import remove_keys_from_params
from allennlp.data import DatasetReader, Vocabulary
from allennlp.models import Model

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
# What `load_archive` builds. It leaves the trainer and the data loaders alone.
_SECTIONS = {
    "dataset_reader": DatasetReader,
    "validation_dataset_reader": DatasetReader,
    "vocabulary": Vocabulary,
    "model": Model,
}


def check_config(file: Path) -> None:
    """Raises `InputError` if loading would build a part that is not known to be safe."""
    # As JSON, since AllenNLP would run it as jsonnet, which can read other files.
    config = Params(json.loads(file.read_text("utf-8"), object_hook=_check_keys))
    remove_keys_from_params(config["model"])  # As loading does: initializers are never built.
    for section, kind in _SECTIONS.items():
        _check(kind, config.params.get(section))


def _check_keys(settings: dict[str, Any]) -> dict[str, Any]:
    for key in _UNSAFE_KEYS.intersection(settings):
        raise _refusal(key)
    return settings


def _check(annotation: Any, value: Any) -> None:
    """Follows annotations as `from_params` does, since only they tell a part's name from text."""
    if value is None:
        return
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, Lazy):
        for argument in arguments:
            _check(argument, value)
    elif hasattr(annotation, "from_params"):
        _check_part(origin or annotation, value if isinstance(value, dict) else {"type": value})
    elif arguments and isinstance(value, dict | list | str):
        if origin is tuple and ... not in arguments:
            for argument, item in zip(arguments, value, strict=False):
                _check(argument, item)
        elif origin in (dict, Mapping):
            for item in value.values() if isinstance(value, dict) else ():
                _check(arguments[1], item)
        else:
            for item in value:
                _check(arguments[0], item)


def _check_part(kind: Any, settings: dict[str, Any]) -> None:
    constructor = None
    if choices := Registrable._registry.get(kind):
        name = str(settings.get("type", kind.default_implementation))
        kind, constructor = choices.get(name, (None, None))
        if not (kind and kind.__module__.startswith(_SAFE_MODULES)):
            raise _refusal(name)
    for key, parameter in infer_params(kind, constructor and getattr(kind, constructor)).items():
        _check(parameter.annotation, settings.get(key))


def _refusal(name: str) -> InputError:
    return InputError(
        f"The model uses '{name}', which defext does not load because it could run the code of "
        "whoever made the model. If you trust them, use it with the allennlp commands."
    )
