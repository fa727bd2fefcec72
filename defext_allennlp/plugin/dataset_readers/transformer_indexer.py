from typing import Optional

from allennlp.data import Token, TokenIndexer, Vocabulary

from defext_allennlp.inference.word_pieces import PieceSplitter
from defext_allennlp.plugin.compat import plain_errors
from defext_allennlp.plugin.preprocessing.encoder_files import encoder_files, loading


@TokenIndexer.register("windowed_transformer")
class TransformerIndexer(TokenIndexer):
    """
    Goes with the `windowed_transformer` embedder. Splits words into a Hugging Face encoder's
    pieces, and text past the encoder's limit into segments that overlap.

    # Parameters

    model_name : `str`
        A name on the Hugging Face hub, or a folder.
    max_pieces : `int`, optional (default = `512`)
        The longest segment. An encoder with a lower limit gets its own.
    """

    def __init__(
        self, model_name: str, max_pieces: int = 512, serialization_dir: Optional[str] = None
    ) -> None:
        from transformers import AutoConfig, AutoTokenizer

        super().__init__()
        with plain_errors(), loading(model_name):
            files = encoder_files(model_name, serialization_dir)
            # Without the space, RoBERTa's tokenizer takes every word for the end of another.
            tokenizer = AutoTokenizer.from_pretrained(
                files, add_prefix_space=True, trust_remote_code=False
            )
            config = AutoConfig.from_pretrained(files, trust_remote_code=False)
        # RoBERTa and its kin keep two positions for padding.
        positions = getattr(config, "max_position_embeddings", max_pieces + 2) - 2

        example = tokenizer("a")
        own = [index for index, word in enumerate(example.word_ids()) if word is not None]
        self.splitter = PieceSplitter(
            tokenizer.backend_tokenizer,
            limit=min(max_pieces, positions, tokenizer.model_max_length),
            prefix=example["input_ids"][: own[0]],
            suffix=example["input_ids"][own[-1] + 1 :],
            unknown=tokenizer.unk_token_id or 0,
        )

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """The encoder brings its own vocabulary."""

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        segments = self.splitter.split([token.text for token in tokens])
        return {
            "piece_ids": segments.piece_ids,
            "segment_lengths": segments.lengths,
            "first_pieces": segments.positions,
            "mask": [True] * len(tokens),
        }

    def get_empty_token_list(self) -> dict[str, list]:
        return {"piece_ids": [], "segment_lengths": [], "first_pieces": [], "mask": []}
