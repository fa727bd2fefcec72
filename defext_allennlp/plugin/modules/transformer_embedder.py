from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder

from defext_allennlp.core.batching import batch_by_length
from defext_allennlp.plugin.modules.layout import Layout
from defext_allennlp.plugin.modules.pretrained import Precision, load_pretrained


@TokenEmbedder.register("windowed_transformer")
class TransformerEmbedder(TokenEmbedder):
    """
    Gives each word the vector of its first piece under a Hugging Face encoder.

    # Parameters

    pretrained_file : `str`
        A name on the Hugging Face hub, or a folder. AllenNLP removes a parameter of this name when
        it loads an archive, so nothing is downloaded then.
    frozen_layers : `int`, optional
        Do not train the embeddings and this many of the lowest layers. By default all are trained.
    precision : `str`, optional (default = `"auto"`)
        `"float32"`, `"bfloat16"`, or `"auto"` for bfloat16 where the hardware has instructions for
        it. This is for training: prediction always uses float32.
    gradient_checkpointing : `bool`, optional (default = `False`)
    transformer_kwargs : `dict[str, Any]`, optional
        Overrides for the encoder's configuration, such as its dropout rates.
    """

    def __init__(
        self,
        pretrained_file: Optional[str] = None,
        frozen_layers: Optional[int] = None,
        precision: str = "auto",
        gradient_checkpointing: bool = False,
        transformer_kwargs: Optional[dict[str, Any]] = None,
        serialization_dir: Optional[str] = None,
    ) -> None:
        from transformers import AutoModel

        super().__init__()
        self._precision = Precision(precision)
        self.transformer = load_pretrained(
            AutoModel, pretrained_file, serialization_dir, transformer_kwargs
        )
        # Distributed training refuses parameters that get no gradient.
        if getattr(self.transformer, "pooler", None) is not None:
            self.transformer.pooler.requires_grad_(False)
        if frozen_layers is not None:
            self._freeze(frozen_layers)
        if gradient_checkpointing:
            self.transformer.gradient_checkpointing_enable({"use_reentrant": False})

    def _freeze(self, count: int) -> None:
        depth = self.transformer.config.num_hidden_layers
        stacks = (
            module
            for module in self.transformer.modules()
            if isinstance(module, torch.nn.ModuleList) and len(module) == depth
        )
        self.transformer.requires_grad_(False)
        next(stacks, torch.nn.ModuleList())[count:].requires_grad_(True)
        if count < depth and not any(p.requires_grad for p in self.transformer.parameters()):
            raise ConfigurationError("This encoder shares its layers: set 'frozen_layers' to null.")

    def get_output_dim(self) -> int:
        return self.transformer.config.hidden_size

    def forward(
        self,
        piece_ids: torch.Tensor,
        segment_lengths: torch.Tensor,
        first_pieces: torch.Tensor,
        mask: torch.Tensor,
    ) -> torch.Tensor:
        layout = Layout(segment_lengths)
        pieces = layout.join(self._encode(piece_ids, layout))
        # Shape: (batch_size, num_tokens, dim)
        return pieces.take_along_dim(first_pieces.unsqueeze(2), dim=1) * mask.unsqueeze(2)

    def summarize(self, piece_ids: torch.Tensor, segment_lengths: torch.Tensor) -> torch.Tensor:
        """The CLS vector, or for a long text the mean of its segments'. (batch_size, dim)"""
        firsts = self._encode(piece_ids, Layout(segment_lengths))[:, 0]
        counts = (segment_lengths > 0).sum(dim=1).tolist()
        return torch.stack([own.mean(dim=0) for own in firsts.split(counts)])

    def _encode(self, piece_ids: torch.Tensor, layout: Layout) -> torch.Tensor:
        """Shape: (num_segments, longest_segment, dim)"""
        segments, lengths = layout.split(piece_ids), layout.lengths.tolist()
        pieces = torch.zeros(*segments.shape, self.get_output_dim(), device=segments.device)
        # Batches are made by words, but one formula may be hundreds of pieces. If every heading
        # beside it were padded to match, that would take many gigabytes.
        for rows in batch_by_length(lengths, budget=2 * sum(lengths)):
            part = rows, slice(lengths[rows[-1]])
            with self._precision.autocast(segments.device, self.training):
                encoded = self.transformer(segments[part], attention_mask=layout.mask[part].long())
            pieces[part] = encoded[0].float()
        return pieces
