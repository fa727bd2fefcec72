from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder

from defext_allennlp.compat import plain_errors
from defext_allennlp.modules.layout import Layout
from defext_allennlp.preprocessing.encoder_files import encoder_files, loading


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
        from transformers import AutoConfig, AutoModel

        super().__init__()
        if precision not in ("auto", "float32", "bfloat16"):
            raise ConfigurationError(
                f"'precision' must be auto, float32 or bfloat16: '{precision}'"
            )
        self._precision = precision
        with plain_errors():
            files = encoder_files(pretrained_file, serialization_dir)
            with loading(pretrained_file or files):
                config = AutoConfig.from_pretrained(files, **transformer_kwargs or {})
                if pretrained_file:
                    self.transformer = AutoModel.from_pretrained(pretrained_file, config=config)
                else:
                    self.transformer = AutoModel.from_config(config, torch_dtype=torch.float32)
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
        layout, device = Layout(segment_lengths), piece_ids.device.type
        is_reduced = self.training and (
            has_fast_bfloat16(device)
            if self._precision == "auto"
            else self._precision == "bfloat16"
        )
        with torch.autocast(device, torch.bfloat16, enabled=is_reduced):
            # Shape: (num_segments, longest_segment, dim)
            pieces = self.transformer(layout.split(piece_ids), attention_mask=layout.mask.long())[0]
        # Shape: (batch_size, num_tokens, dim)
        words = layout.join(pieces.float()).take_along_dim(first_pieces.unsqueeze(2), dim=1)
        return words * mask.unsqueeze(2)


def has_fast_bfloat16(device: str) -> bool:
    """Where bfloat16 is only emulated, it is about three times slower than float32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()
