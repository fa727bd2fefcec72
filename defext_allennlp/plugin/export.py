"""A trained transformer model to the folder that `ExportedModel` runs."""

import json
import logging
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from allennlp.models import Archive

from defext_allennlp.core.errors import InputError
from defext_allennlp.inference import exported
from defext_allennlp.plugin.models.joint_definition_extractor import JointDefinitionExtractor
from defext_allennlp.plugin.modules.transformer_embedder import TransformerEmbedder

_OPSET = 17


def export_archive(archive: Archive, folder: Path, *, quantize: bool = True) -> None:
    """The folder appears whole or not at all."""
    if obstacles := _obstacles(archive.model):
        raise InputError(
            f"This model cannot be exported, because {' and '.join(obstacles)}. "
            "The archive itself works as --model."
        )
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            staged = Path(scratch) / "model"
            staged.mkdir()
            _write_graphs(archive.model.eval(), staged, quantize)
            _write_settings(archive, staged)
            staged.rename(folder)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}") from None


def _obstacles(model: Any) -> list[str]:
    if not isinstance(model, JointDefinitionExtractor):
        return ["it is not a joint_definition_extractor"]
    embedders = list(model.text_field_embedder.children())
    has_transformer = any(isinstance(embedder, TransformerEmbedder) for embedder in embedders)
    found = {
        "it has no transformer": not has_transformer,
        "it embeds parts of speech, shapes or the like": has_transformer and len(embedders) > 1,
        "it has an 'encoder', such as a BiLSTM": model.encoder,
        "its GCN needs a parser": model.gcn,
    }
    return [obstacle for obstacle, is_present in found.items() if is_present]


def _write_settings(archive: Archive, folder: Path) -> None:
    model, reader = archive.model, archive.validation_dataset_reader
    [indexer] = reader.token_indexers.values()
    pieces = dict(vars(indexer.splitter))
    pieces.pop("tokenizer").save(str(folder / exported.TOKENIZER), pretty=False)
    settings = {
        "format_version": exported.FORMAT_VERSION,
        "window_size": reader.window_size,
        "threshold": model.threshold,
        "label_bonus": model.label_bonus,
        "sharing_cost": model.relation_scorer and model.relation_scorer.sharing_cost,
        "pieces": pieces,
        "tags": model.tags,
        "crf": {name: weights.tolist() for name, weights in model.crf.weights().items()},
    }
    (folder / exported.MANIFEST).write_text(json.dumps(settings), encoding="utf-8")


def _write_graphs(model: JointDefinitionExtractor, folder: Path, quantize: bool) -> None:
    [embedder] = model.text_field_embedder.children()
    vectors = torch.zeros(2, 7, embedder.get_output_dim())

    def encode(piece_ids: torch.Tensor) -> torch.Tensor:
        return embedder.transformer(piece_ids)[0]

    def tag(vectors: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        emissions = model.tag_projection(vectors)
        if not model.sentence_classifier:
            return (emissions,)
        return emissions, model.sentence_classifier(vectors, mask).softmax(dim=1)[:, 1]

    _trace(model, encode, folder / exported.ENCODER, piece_ids=torch.full((1, 7), 5))
    mask = torch.ones(2, 7, dtype=torch.bool)
    _trace(model, tag, folder / exported.TAGGER, vectors=vectors, mask=mask)
    if scorer := model.relation_scorer:
        spans = torch.tensor([[[0, 1, 0, 0], [2, 4, 0, 1], [5, 6, 0, 0]]])
        _trace(model, scorer, folder / exported.LINKER, vectors=vectors[:1], spans=spans)
    if quantize:
        _quantize(folder / exported.ENCODER)


class _Traceable(torch.nn.Module):
    def __init__(self, model: torch.nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.model = model
        self.function = function

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.function(*inputs)


def _trace(
    model: torch.nn.Module, function: Callable[..., Any], file: Path, **inputs: torch.Tensor
) -> None:
    with warnings.catch_warnings(action="ignore"):
        try:
            torch.onnx.export(
                _Traceable(model, function).eval(),
                tuple(inputs.values()),
                file,
                input_names=list(inputs),
                dynamic_axes={name: {0: "rows", 1: f"{name}_length"} for name in inputs},
                opset_version=_OPSET,
                dynamo=False,
            )
        except RuntimeError as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"torch cannot export this model to ONNX: {cause} "
                "The archive itself works as --model."
            ) from None


def _quantize(file: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    # It advises on the root logger to infer shapes first, which changes nothing here.
    logging.disable(logging.WARNING)
    try:
        # Without these two, a processor that lacks int8 instructions overflows, and loses accuracy.
        quantize_dynamic(file, file, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
