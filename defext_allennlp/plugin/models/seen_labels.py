import logging
from collections.abc import Sequence
from typing import Any

import torch

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.compat import plain_errors

logger = logging.getLogger(__name__)


class SeenLabels(torch.nn.Module):
    """
    Which kinds of label training has met. It is saved with the weights, so that a head that is
    still as it was initialised can be kept out of predictions.
    """

    # A span, a relation, a sentence with a definition, and one without.
    _seen: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("_seen", torch.zeros(4, dtype=torch.bool))

    def forward(self, passages: Sequence[Document]) -> None:
        labels = {sentence.is_definition for own in passages for sentence in own.sentences}
        spans, relations = any(p.spans for p in passages), any(p.relations for p in passages)
        self._seen |= self._seen.new_tensor([spans, relations, True in labels, False in labels])

    @property
    def lacks_spans(self) -> bool:
        return bool(self._seen.any() and not self._seen[0])

    @property
    def lacks_relations(self) -> bool:
        return bool(self._seen.any() and not self._seen[1])

    def check_enough(self, *, has_tagger: bool, has_classifier: bool) -> None:
        """For the end of an epoch. Without spans, only a classifier can have learned anything."""
        if has_tagger and not self.lacks_spans:
            if self._seen[2] and not self._seen[3]:
                logger.warning(
                    "Every training sentence has a definition, so the model will find one in any "
                    "sentence. For use on running text, add sentences that define nothing."
                )
            return
        with plain_errors():
            if not self._seen[2:].all():
                raise InputError(
                    "All the training sentences have the same label. A classifier needs some with "
                    "a definition and some without."
                )
            if not has_classifier:
                raise InputError(
                    "The training data has sentence labels alone, so the model needs its "
                    "'sentence_classifier'."
                )

    def _load_from_state_dict(
        self, state: dict[str, torch.Tensor], prefix: str, *args: Any
    ) -> None:
        # Weights from before this record was kept use every head.
        state.setdefault(f"{prefix}_seen", torch.ones_like(self._seen))
        super()._load_from_state_dict(state, prefix, *args)
