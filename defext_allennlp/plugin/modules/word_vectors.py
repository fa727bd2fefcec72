from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.compat import plain_errors
from defext_allennlp.plugin.preprocessing.word_vectors import VectorTable, load_vectors


@TokenEmbedder.register("word_vectors")
class WordVectors(TokenEmbedder):
    """
    Pretrained vectors for words, whether or not training saw them. The table is saved with the
    model, at a byte a dimension. A word is looked up as it is written, then in lower case.

    # Parameters

    embedding_dim : `int`
    pretrained_file : `str`, optional
        A spaCy pipeline, or a text file of vectors such as GloVe's. AllenNLP removes a parameter
        of this name when it loads an archive, whose weights then supply the table.
    trainable : `bool`, optional (default = `True`)
        Fine-tune the vectors of the training vocabulary, by learning an offset for each.
    word_dropout : `float`, optional (default = `0.0`)
        How often a word is hidden in training, as if it had no vector.
    frequent_vectors : `int`, optional (default = all)
        Keep only this many vectors, of the most frequent words, and those of the vocabulary.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int,
        pretrained_file: Optional[str] = None,
        trainable: bool = True,
        word_dropout: float = 0.0,
        vocab_namespace: str = "tokens",
        frequent_vectors: Optional[int] = None,
    ) -> None:
        super().__init__()
        if frequent_vectors is not None and frequent_vectors < 1:
            raise ConfigurationError("'frequent_vectors' must be at least 1, or null for all.")
        self._embedding_dim = embedding_dim
        self._word_dropout = word_dropout
        table = VectorTable.blank(embedding_dim)
        if pretrained_file:
            with plain_errors():
                words = vocab.get_token_to_index_vocabulary(vocab_namespace)
                table = load_vectors(pretrained_file, frequent_vectors, words)
                if (found := table.vectors.shape[1]) != embedding_dim:
                    raise InputError(
                        f"The vectors in '{pretrained_file}' have {found} dimensions, "
                        f"but the configuration says {embedding_dim}."
                    )
        for name, array in table._asdict().items():
            self.register_buffer(name, torch.from_numpy(array))

        self._offsets = None
        if trainable:
            size = vocab.get_vocab_size(vocab_namespace)
            self._offsets = torch.nn.Embedding.from_pretrained(
                torch.zeros(size, embedding_dim), freeze=False
            )
        self._unknown = vocab.get_token_index(vocab._oov_token, vocab_namespace)

    def get_output_dim(self) -> int:
        return self._embedding_dim

    def forward(
        self, tokens: torch.Tensor, keys: torch.Tensor, lowercase_keys: torch.Tensor
    ) -> torch.Tensor:
        # Shape: (batch_size, num_tokens)
        rows = self._find(keys)
        rows = torch.where(rows >= 0, rows, self._find(lowercase_keys))
        # Shape: (batch_size, num_tokens, embedding_dim)
        vectors = self.vectors[rows] * self.scales[rows] * (rows >= 0).unsqueeze(-1)
        if self._offsets is not None:
            # An extended vocabulary has words past the end of the table.
            is_known = (tokens != self._unknown) & (tokens < self._offsets.num_embeddings)
            vectors = vectors + self._offsets(tokens * is_known) * is_known.unsqueeze(-1)
        if self.training and self._word_dropout:
            vectors = vectors * (torch.rand_like(vectors[..., :1]) >= self._word_dropout)
        return vectors

    def _find(self, keys: torch.Tensor) -> torch.Tensor:
        """Each key's row in the table, or -1."""
        places = torch.searchsorted(self.keys, keys).clamp(max=len(self.keys) - 1)
        return torch.where(self.keys[places] == keys, self.rows[places], -1)

    def _load_from_state_dict(
        self, state: dict[str, torch.Tensor], prefix: str, *args: Any
    ) -> None:
        if prefix + "vectors" in state:
            # Archives of 0.1.0 hold floats, and no scales.
            state.setdefault(prefix + "scales", torch.ones(len(state[prefix + "vectors"]), 1))
            # Only the saved weights know the table's size and type.
            for name in VectorTable._fields:
                setattr(self, name, torch.empty_like(state[prefix + name], device=self.keys.device))
        super()._load_from_state_dict(state, prefix, *args)
