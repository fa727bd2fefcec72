"""Loading a Hugging Face model, and the precision to train it in."""

from dataclasses import dataclass
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError

from defext_allennlp.plugin.compat import plain_errors
from defext_allennlp.plugin.preprocessing.encoder_files import encoder_files, loading


def load_pretrained(
    auto_class: Any,
    name: Optional[str],
    serialization_dir: Optional[str],
    settings: Optional[dict[str, Any]],
) -> Any:
    """Without `name` the weights are left for an archive to fill."""
    from transformers import AutoConfig

    with plain_errors():
        files = encoder_files(name, serialization_dir)
        with loading(name or files):
            config = AutoConfig.from_pretrained(files, trust_remote_code=False)
            config.update(settings or {})
            if name:
                return auto_class.from_pretrained(name, config=config, trust_remote_code=False)
            return auto_class.from_config(
                config, torch_dtype=torch.float32, trust_remote_code=False
            )


@dataclass(frozen=True)
class Precision:
    name: str

    def __post_init__(self) -> None:
        if self.name not in ("auto", "float32", "bfloat16"):
            raise ConfigurationError(
                f"'precision' must be auto, float32 or bfloat16: '{self.name}'"
            )

    def autocast(self, device: torch.device, is_training: bool) -> torch.autocast:
        is_reduced = is_training and (
            has_fast_bfloat16(device.type) if self.name == "auto" else self.name == "bfloat16"
        )
        return torch.autocast(device.type, torch.bfloat16, enabled=is_reduced)


def has_fast_bfloat16(device: str) -> bool:
    """Where bfloat16 is only emulated, it is about three times slower than float32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()
