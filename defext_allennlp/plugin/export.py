"""A trained transformer model to a folder that runs without torch."""

import json
from pathlib import Path
from typing import Any

import torch
from allennlp.models import Archive

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import staged
from defext_allennlp.inference import export_folder as files
from defext_allennlp.inference.pointer_inputs import STYLES
from defext_allennlp.plugin.models.definition_pointer import DefinitionPointer
from defext_allennlp.plugin.models.joint_definition_extractor import JointDefinitionExtractor
from defext_allennlp.plugin.modules.transformer_embedder import TransformerEmbedder
from defext_allennlp.plugin.onnx_graphs import trace
from defext_allennlp.plugin.quantizing import level_outliers, quantize_graph


def export_archive(archive: Archive, folder: Path, *, quantize: bool = True) -> None:
    """The folder appears whole or not at all. The archive's model is changed on the way."""
    is_pointer = isinstance(archive.model.eval(), DefinitionPointer)
    if not is_pointer and (obstacles := _obstacles(archive.model)):
        raise InputError(
            f"This model cannot be exported, because {' and '.join(obstacles)}. "
            "The archive itself works as --model."
        )
    try:
        with staged(folder) as draft:
            draft.mkdir()
            settings = (_write_pointer if is_pointer else _write_joint)(archive, draft)
            (draft / files.MANIFEST).write_text(json.dumps(settings), encoding="utf-8")
            for name in (files.ENCODER, files.LOWER, files.UPPER) if quantize else ():
                if (draft / name).exists():
                    quantize_graph(draft / name)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}") from None


def _write_pointer(archive: Archive, folder: Path) -> dict[str, Any]:
    model = archive.model
    tokenizer = archive.validation_dataset_reader.make_inputs.tokenizer
    tokenizer.save(str(folder / files.TOKENIZER), pretty=False)

    no_styles = torch.zeros(len(STYLES))
    level_outliers(model.layers, lambda ids: model.encode_upper(model.encode_lower(ids, no_styles)))

    def lower(piece_ids: torch.Tensor, styles: torch.Tensor) -> torch.Tensor:
        return model.encode_lower(piece_ids[None], styles[None])[0]

    def upper(hidden: torch.Tensor, first_pieces: torch.Tensor) -> tuple[torch.Tensor, ...]:
        vectors = model.encode_upper(hidden[None])[0, first_pieces]
        return vectors, model.tag(vectors)

    vectors, places = torch.zeros(7, model.styles.shape[1]), torch.zeros(7, 2, dtype=torch.long)
    ids, styles, firsts = torch.full((7,), 5), torch.zeros(7, len(STYLES)), torch.arange(5)
    trace(model, lower, folder / files.LOWER, piece_ids=ids, styles=styles, free_axes=1)
    trace(model, upper, folder / files.UPPER, hidden=vectors, first_pieces=firsts, free_axes=1)
    trace(
        model,
        model.pointer,
        folder / files.POINTER,
        vectors=vectors,
        places=places,
        terms=torch.tensor([[0, 1], [3, 3], [4, 6]]),
        free_axes=1,
    )
    return {"format_version": files.POINTER_FORMAT}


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


def _write_joint(archive: Archive, folder: Path) -> dict[str, Any]:
    model, reader = archive.model, archive.validation_dataset_reader
    [indexer] = reader.token_indexers.values()
    pieces = dict(vars(indexer.splitter))
    pieces.pop("tokenizer").save(str(folder / files.TOKENIZER), pretty=False)
    if model.seen_labels.lacks_relations:
        model.relation_scorer = None
    _write_joint_graphs(model, folder)
    return {
        "format_version": files.JOINT_FORMAT,
        "window_size": reader.window_size,
        "threshold": model.threshold,
        "label_bonus": model.label_bonus,
        "joint_decoding": model.joint_decoding,
        "sharing_cost": model.relation_scorer and model.relation_scorer.sharing_cost,
        "pieces": pieces,
        "lacks_spans": model.seen_labels.lacks_spans,
        "tags": model.tags,
        "crf": {name: weights.tolist() for name, weights in model.crf.weights().items()},
    }


def _write_joint_graphs(model: JointDefinitionExtractor, folder: Path) -> None:
    [embedder] = model.text_field_embedder.children()
    level_outliers(embedder.transformer, embedder.transformer)
    vectors = torch.zeros(2, 7, embedder.get_output_dim())

    def encode(piece_ids: torch.Tensor) -> torch.Tensor:
        return embedder.transformer(piece_ids)[0]

    def tag(vectors: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        emissions = model.tag_projection(vectors)
        if not model.sentence_classifier:
            return (emissions,)
        return emissions, model.sentence_classifier(vectors, mask).softmax(dim=1)[:, 1]

    trace(model, encode, folder / files.ENCODER, piece_ids=torch.full((1, 7), 5))
    mask = torch.ones(2, 7, dtype=torch.bool)
    trace(model, tag, folder / files.TAGGER, vectors=vectors, mask=mask)
    if scorer := model.relation_scorer:
        spans = torch.tensor([[[0, 1, 0, 0], [2, 4, 0, 1], [5, 6, 0, 0]]])
        trace(model, scorer, folder / files.LINKER, vectors=vectors[:1], spans=spans)
