import tarfile

import pytest
import torch
from allennlp.data import Token, Vocabulary

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.archives import load_predictor
from defext_allennlp.plugin.dataset_readers.word_indexer import WordVectorIndexer
from defext_allennlp.plugin.modules.word_vectors import WordVectors
from defext_allennlp.plugin.preprocessing.pipelines import load_pipeline
from tests.helpers import FIXTURES


def embed(embedder, vocab, *words):
    indices = WordVectorIndexer().tokens_to_indices(list(map(Token, words)), vocab)
    return embedder(**{name: torch.tensor([values]) for name, values in indices.items()})[0]


def test_an_archive_keeps_vectors_that_training_never_saw(joint_archive):
    model = load_predictor(joint_archive)._model
    embedder = model.text_field_embedder.token_embedder_tokens
    assert "zeppelin" not in model.vocab.get_token_to_index_vocabulary("tokens")
    vectors = embed(embedder, model.vocab, "zeppelin", "ZEPPELIN", "Turkey", ". . .", "qqq", "is")
    expected = [[0.9, 0.8, 0.7, 0.6]] * 2 + [[0.2, 0.2, 0.9, 0.1], [0.3] * 4, [0.0] * 4]
    torch.testing.assert_close(vectors[:5], torch.tensor(expected), atol=1 / 254, rtol=0)
    assert (vectors[5] - torch.tensor([0.0, 0.3, 0.0, 0.1])).abs().max() > 0.01, "not fine-tuned"


def test_a_pipeline_gives_its_own_vectors_for_frequent_words_and_the_vocabulary():
    words = ["is", "an", "more", "Paris", "glacier", "peptidoglycan", "headcheese"]
    vocab = Vocabulary(tokens_to_add={"tokens": ["peptidoglycan"]})
    embedder = WordVectors(vocab, 300, "en_core_web_lg", frequent_vectors=100_000)
    *kept, too_rare = embed(embedder, vocab, *words)
    own = load_pipeline("en_core_web_lg", exclude=["ner", "parser", "lemmatizer"]).vocab
    for word, vector in zip(words, kept, strict=False):
        original = torch.tensor(own[word].vector)
        assert (vector - original).abs().max() <= original.abs().max() / 253
    assert len(torch.stack(kept).unique(dim=0)) == len(kept)
    assert own["headcheese"].has_vector and not too_rare.any()
    assert sum(table.nbytes for table in embedder.buffers()) < 35e6


def test_a_file_gives_its_first_vectors_and_the_vocabularys_in_any_case(tmp_path):
    (file := tmp_path / "vectors.txt").write_text("a 1 0\nb 0 0\nc 0 3\nd 4 0\nE 0 -5\n")
    vocab = Vocabulary(tokens_to_add={"tokens": ["e"]})
    embedder = WordVectors(vocab, 2, str(file), frequent_vectors=3)
    expected = torch.tensor([[1.0, 0], [0, 0], [0, 3], [0, 0], [0, -5]])
    torch.testing.assert_close(embed(embedder, vocab, *"abcdE"), expected)
    assert len(embedder.vectors) == 4


def test_a_table_of_floats_from_the_first_release_loads_unchanged():
    archive = FIXTURES / "formats/1/bilstm.tar.gz"
    with tarfile.open(archive) as members:
        stored = torch.load(members.extractfile("weights.th"))
    embedder = load_predictor(archive)._model.text_field_embedder.token_embedder_tokens
    table = stored["text_field_embedder.token_embedder_tokens.vectors"]
    assert torch.equal(embedder.vectors * embedder.scales, table)


@pytest.mark.parametrize(
    "content, message",
    [
        (None, "neither a file nor an installed spaCy pipeline"),
        ("a 1 2 3\n", "have 3 dimensions, but the configuration says 2"),
        ("a 1 2\nb 1\n", "vector 2: 'b' has 1 values"),
        ("a 1 2\nb 1 x\n", "vector 2: could not convert"),
        ("a 1 2\nb 1 nan\n", "vector 2: .* NaNs"),
    ],
)
def test_bad_vector_files_say_why(tmp_path, content, message):
    if content:
        (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        WordVectors(Vocabulary(), 2, str(tmp_path / "vectors.txt"))
