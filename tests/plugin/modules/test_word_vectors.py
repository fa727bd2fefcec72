import pytest
import torch
from allennlp.data import Token, Vocabulary

from defext_allennlp.core.errors import InputError
from defext_allennlp.plugin.archives import load_predictor
from defext_allennlp.plugin.dataset_readers.word_indexer import WordVectorIndexer
from defext_allennlp.plugin.modules.word_vectors import WordVectors
from defext_allennlp.plugin.preprocessing.pipelines import load_pipeline


def embed(embedder, vocab, *words):
    indices = WordVectorIndexer().tokens_to_indices(list(map(Token, words)), vocab)
    return embedder(**{name: torch.tensor([values]) for name, values in indices.items()})[0]


def test_an_archive_keeps_vectors_that_training_never_saw(joint_archive):
    model = load_predictor(joint_archive)._model
    embedder = model.text_field_embedder.token_embedder_tokens
    assert "zeppelin" not in model.vocab.get_token_to_index_vocabulary("tokens")
    vectors = embed(embedder, model.vocab, "zeppelin", "ZEPPELIN", "Turkey", ". . .", "qqq", "is")
    expected = [[0.9, 0.8, 0.7, 0.6]] * 2 + [[0.2, 0.2, 0.9, 0.1], [0.3] * 4, [0.0] * 4]
    torch.testing.assert_close(vectors[:5], torch.tensor(expected))
    assert not torch.allclose(vectors[5], torch.tensor([0.0, 0.3, 0.0, 0.1])), "not fine-tuned"


def test_spacy_vectors_are_the_pipelines_own():
    words, vocab = ["glacier", "Paris", "number", "."], Vocabulary()
    vectors = embed(WordVectors(vocab, 300, "en_core_web_md"), vocab, *words)
    own = load_pipeline("en_core_web_md", exclude=["ner", "parser", "lemmatizer"]).vocab
    assert vectors.tolist() == [own[word].vector.tolist() for word in words]


@pytest.mark.parametrize(
    "content, message",
    [
        (None, "neither a file nor an installed spaCy pipeline"),
        ("a 1 2 3\n", "have 3 dimensions, but the configuration says 2"),
        ("a 1 2\nb 1\n", "vector 2: 'b' has 1 values"),
        ("a 1 2\nb 1 x\n", "vector 2: could not convert"),
    ],
)
def test_bad_vector_files_say_why(tmp_path, content, message):
    if content:
        (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        WordVectors(Vocabulary(), 2, str(tmp_path / "vectors.txt"))
