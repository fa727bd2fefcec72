from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.training import GradientDescentTrainer, TrainerCallback

from defext_allennlp.plugin.modules.layout import Layout
from defext_allennlp.plugin.modules.pretrained import Precision, load_pretrained
from defext_allennlp.plugin.preprocessing.encoder_files import encoder_files


@Model.register("encoder_adapter")
class EncoderAdapter(Model):
    """
    Goes on training a Hugging Face encoder as a masked language model, on any reader's text. It
    reads the `windowed_transformer` indexer named `transformer`, and no label.

    # Parameters

    pretrained_file, precision, transformer_kwargs
        As for the `windowed_transformer` embedder.
    masking_rate : `float`, optional (default = `0.15`)
    """

    def __init__(
        self,
        vocab: Vocabulary,
        pretrained_file: Optional[str] = None,
        precision: str = "auto",
        transformer_kwargs: Optional[dict[str, Any]] = None,
        masking_rate: float = 0.15,
        serialization_dir: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        from transformers import (
            AutoModelForMaskedLM,
            AutoTokenizer,
            DataCollatorForLanguageModeling,
        )

        super().__init__(vocab, serialization_dir=serialization_dir, **kwargs)
        self._precision = Precision(precision)
        self.transformer = load_pretrained(
            AutoModelForMaskedLM, pretrained_file, serialization_dir, transformer_kwargs
        )
        self.tokenizer = AutoTokenizer.from_pretrained(
            encoder_files(pretrained_file, serialization_dir), trust_remote_code=False
        )
        self._masker = DataCollatorForLanguageModeling(self.tokenizer, mlm_probability=masking_rate)

    def forward(self, tokens: TextFieldTensors, **labels: Any) -> dict[str, torch.Tensor]:
        layout = Layout(tokens["transformer"]["segment_lengths"])
        # Shape: (num_segments, longest_segment)
        pieces = layout.split(tokens["transformer"]["piece_ids"])
        is_special = torch.isin(pieces, pieces.new_tensor(self.tokenizer.all_special_ids))
        masked = self._masker.torch_mask_tokens(pieces.cpu(), (is_special | ~layout.mask).cpu())
        inputs, targets = (tensor.to(pieces.device) for tensor in masked)
        is_masked = targets >= 0

        # Scoring the whole vocabulary is a fifth of the work, and only masked pieces need it.
        output_layer = self.transformer.get_output_embeddings()
        with (
            output_layer.register_forward_pre_hook(lambda _, given: given[0][is_masked]),
            self._precision.autocast(pieces.device, self.training),
        ):
            # Shape: (num_masked, vocabulary_size)
            logits = self.transformer(inputs, attention_mask=layout.mask.long()).logits.float()
        loss = torch.nn.functional.cross_entropy(logits, targets[is_masked], reduction="sum")
        return {"loss": loss / max(len(logits), 1)}


@TrainerCallback.register("save_adapted_encoder")
class SaveAdaptedEncoder(TrainerCallback):
    """Writes `adapted/` in the run's folder, which any config can name as its `transformer`."""

    def on_end(
        self,
        trainer: GradientDescentTrainer,
        metrics: Optional[dict[str, Any]] = None,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        # AllenNLP also calls this after a failure, and then with no metrics.
        if metrics is not None and is_primary:
            for part in (trainer.model.transformer, trainer.model.tokenizer):
                part.save_pretrained(Path(self.serialization_dir) / "adapted")
