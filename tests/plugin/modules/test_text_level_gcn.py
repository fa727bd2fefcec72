import pytest
import torch
from allennlp.data import Batch, Token, Vocabulary

from defext_allennlp.core.document import Document
from defext_allennlp.inference.windows import split_windows
from defext_allennlp.plugin.dataset_readers.pair_indexer import WordPairIndexer
from defext_allennlp.plugin.dataset_readers.sentence_reader import SentenceReader
from defext_allennlp.plugin.modules.text_level_gcn import TextLevelGcn

TEXTS = ["a kiln is a hot oven", "a Kiln is hot", "oven"]


def indexed(window):
    reader = SentenceReader(token_indexers={"words": WordPairIndexer(window)})
    document = Document.from_words(text.split() for text in TEXTS)
    instances = list(map(reader.text_to_instance, split_windows(document, 1)))
    for instance in instances:
        reader.apply_token_indexers(instance)
    vocab = Vocabulary.from_instances(instances, min_count={"word_pairs": 2})
    batch = Batch(instances)
    batch.index_instances(vocab)
    return vocab, batch.as_tensor_dict()["tokens"]["words"]


@pytest.mark.parametrize("window", [1, 2, 7])
def test_against_a_plain_loop(window):
    vocab, given = indexed(window)
    torch.manual_seed(0)
    gcn, vectors = TextLevelGcn(vocab, 3), torch.randn(3, 6, 3)
    for parameter in gcn.parameters():
        torch.nn.init.normal_(parameter)
    result = gcn(vectors, given["tokens"] > 0, given["tokens"], given["pairs"])

    for text, own, got in zip(TEXTS, vectors, result, strict=True):
        words, nodes = text.lower().split(), []
        for n, word in enumerate(words):
            sent = [
                gcn.edge_weights[vocab.get_token_index(f"{other} {word}", "word_pairs")] * own[a]
                for a, other in enumerate(words)
                if 0 < abs(a - n) <= window
            ]
            message = torch.stack(sent).max(dim=0).values if sent else 0
            gate = gcn.gate_logits[vocab.get_token_index(word)].sigmoid()
            nodes.append((1 - gate) * message + gate * own[n])
        torch.testing.assert_close(got, torch.stack(nodes).mean(dim=0))
    result.sum().backward()
    assert all(parameter.grad.isfinite().all() for parameter in gcn.parameters())


def test_only_pairs_seen_twice_have_a_weight_of_their_own():
    vocab, _ = indexed(1)
    own = set(vocab.get_token_to_index_vocabulary("word_pairs")) - {"@@PADDING@@", "@@UNKNOWN@@"}
    assert own == {"a kiln", "kiln a", "kiln is", "is kiln"}
    assert TextLevelGcn(vocab, 3).edge_weights.shape == (6,)
    rare = WordPairIndexer(1).tokens_to_indices([Token("hot"), Token("oven")], vocab)
    assert rare["pairs"] == [0, 1, 1, 0]
