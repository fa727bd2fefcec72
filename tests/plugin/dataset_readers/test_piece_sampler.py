import pytest
from allennlp.data import Instance, Token, Vocabulary
from allennlp.data.fields import TextField

from defext_allennlp.plugin.dataset_readers.pair_indexer import WordPairIndexer
from defext_allennlp.plugin.dataset_readers.piece_sampler import WordPieceSampler
from defext_allennlp.plugin.dataset_readers.transformer_indexer import TransformerIndexer


@pytest.mark.parametrize("others", [{}, {"words": WordPairIndexer()}])
def test_batches_are_sized_by_words_and_sorted_by_pieces(tiny_encoder, others):
    indexers = {"tokens": TransformerIndexer(str(tiny_encoder)), **others}
    instances = [
        Instance({"tokens": TextField([Token(word)] * 3, indexers)}) for word in ["a", "zqxzqx"] * 3
    ]
    for instance in instances:
        instance.index_fields(Vocabulary())

    batches = WordPieceSampler(max_tokens=9).get_batch_indices(instances)
    assert sorted(map(sorted, batches)) == [[0, 2, 4], [1, 3, 5]]
