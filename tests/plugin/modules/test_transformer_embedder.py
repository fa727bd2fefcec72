import pytest
import torch
from allennlp.data import Token, Vocabulary
from transformers import AutoTokenizer, BertConfig, BertTokenizerFast

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.dataset_readers.transformer_indexer import TransformerIndexer
from defext_allennlp.plugin.modules.transformer_embedder import TransformerEmbedder


def index(folder, words):
    indices = TransformerIndexer(str(folder)).tokens_to_indices(
        list(map(Token, words)), Vocabulary()
    )
    return {name: torch.tensor([values]) for name, values in indices.items()}


def test_a_word_gets_the_vector_of_its_first_piece_with_its_leading_space(tiny_encoder):
    embedder = TransformerEmbedder(str(tiny_encoder)).eval()
    encoded = AutoTokenizer.from_pretrained(tiny_encoder)(" a zigzag river", return_tensors="pt")
    firsts = [encoded.word_ids().index(word) for word in range(3)]
    vectors = embedder(**index(tiny_encoder, ["a", "zigzag", "river"]))
    torch.testing.assert_close(vectors, embedder.transformer(**encoded)[0][:, firsts])


def test_text_past_the_limit_is_read_to_its_end(tiny_encoder):
    embedder = TransformerEmbedder(str(tiny_encoder)).eval()
    words = ["a", "wide", "bend", "in", "a", "river"] * 40
    vectors = embedder(**index(tiny_encoder, words))
    assert vectors.shape == (1, 240, 32)
    torch.testing.assert_close(vectors[0, -1], embedder(**index(tiny_encoder, words[-62:]))[0, -1])


def test_a_word_without_pieces_becomes_the_unknown_one(tmp_path):
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nrock\n")
    BertTokenizerFast(str(tmp_path / "vocab.txt")).save_pretrained(tmp_path)
    BertConfig().save_pretrained(tmp_path)
    assert index(tmp_path, ["\xad", "rock"])["piece_ids"].tolist() == [[2, 1, 5, 3]]


@pytest.mark.parametrize("options", [{"precision": "bfloat16"}, {"gradient_checkpointing": True}])
def test_only_the_unfrozen_layers_learn(tiny_encoder, options):
    embedder = TransformerEmbedder(str(tiny_encoder), frozen_layers=1, **options).train()
    vectors = embedder(**index(tiny_encoder, ["a", "river"]))
    vectors.sum().backward()
    learning = {name for name, p in embedder.named_parameters() if p.grad is not None}
    assert vectors.dtype == torch.float32
    assert learning and all(".layer.1." in name for name in learning)
    assert embedder.transformer.is_gradient_checkpointing == ("gradient_checkpointing" in options)


def test_a_missing_encoder_is_named():
    with pytest.raises(InputError, match="Cannot load the encoder 'no/such-encoder'"):
        TransformerIndexer("no/such-encoder")


def test_short_texts_are_not_padded_to_one_word_of_many_pieces(tiny_encoder):
    embedder = TransformerEmbedder(str(tiny_encoder)).eval()
    texts = [index(tiny_encoder, [word]) for word in ["a"] * 20 + ["zq" * 25] + ["river"] * 20]
    batch = {
        name: torch.nn.utils.rnn.pad_sequence([text[name][0] for text in texts], batch_first=True)
        for name in texts[0]
    }
    read = []
    embedder.transformer.register_forward_pre_hook(lambda _, ids: read.append(ids[0].numel()))
    vectors = embedder(**batch)
    assert sum(read) < batch["piece_ids"].numel() / 3
    torch.testing.assert_close(vectors, torch.cat([embedder(**text) for text in texts]))
