"""Each of the paper's equations against a plain loop over sentences and tokens."""

from itertools import pairwise, product

import pytest
import torch

from defext_allennlp.core.bio import may_follow
from defext_allennlp.plugin.modules.auxiliary_loss import LabelledSentences
from defext_allennlp.plugin.modules.bio_crf import BioCrf
from defext_allennlp.plugin.modules.consistency import (
    DirectConsistencyLoss,
    GlobalConsistencyLoss,
    IndirectConsistencyLoss,
)
from defext_allennlp.plugin.modules.dependency_path import DependencyPathLoss
from defext_allennlp.plugin.modules.gcn import Gcn
from defext_allennlp.plugin.modules.sentence_classifier import SentenceClassifier

LENGTHS = [7, 3, 5]
MASK = torch.arange(7) < torch.tensor(LENGTHS)[:, None]
NONE = [-1] * 4
BOUNDS = [[[0, 1, 2, 4], [6, 7, 4, 6]], [NONE, NONE], [[1, 3, 4, 5], NONE]]


@pytest.fixture
def sentences():
    torch.manual_seed(0)
    # Padding is loud, so that any leak shows.
    semantic, syntactic = (torch.randn(3, 7, n).masked_fill(~MASK[..., None], 50) for n in (6, 4))
    return LabelledSentences(
        semantic, syntactic, MASK, torch.tensor(BOUNDS), torch.randint(2, (3, 7))
    )


def each_pair(sentences):
    for row, bounds in enumerate(BOUNDS):
        for t_start, t_end, d_start, d_end in filter(NONE.__ne__, bounds):
            words = sentences.semantic[row, : LENGTHS[row]]
            yield words, list(range(t_start, t_end)), list(range(d_start, d_end))


def pool(vectors):
    return torch.tensor([max(column) for column in vectors.T.tolist()])


def test_gcn(sentences):
    trees = [[1, 1, 3, 1, 3, 4, 1], [2, 2, 2], [0, 0, 1, 2, 3]]
    heads = torch.tensor([tree + [0] * (7 - len(tree)) for tree in trees])
    gcn = Gcn(6, hidden_dim=5, num_layers=2)
    output = gcn(sentences.semantic, MASK, heads)
    for row, tree in enumerate(trees):
        hidden, tokens = sentences.semantic[row], range(len(tree))
        for layer in gcn._layers:
            neighbours = [[j for j in tokens if j in (i, tree[i]) or tree[j] == i] for i in tokens]
            hidden = [layer(sum(hidden[j] for j in own) / len(own)).relu() for own in neighbours]
        torch.testing.assert_close(output[row, : len(tree)], torch.stack(hidden))
    assert not output[~MASK].any()


def test_equation_1(sentences):
    names = ["I-Term", "O", "B-Term"]
    crf, emissions = BioCrf(names), sentences.syntactic[:, :, :3]
    for parameter in crf.parameters():
        parameter.data += torch.randn_like(parameter)
    tags = torch.tensor([[2, 0, 0, 1, 1, 2, 2], [1, 2, 0, 0, 0, 0, 0], [1, 1, 1, 2, 1, 0, 0]])

    def score(row, path):
        steps = sum(crf.transitions[step] for step in pairwise(path))
        ends = crf.start_transitions[path[0]] + crf.end_transitions[path[-1]]
        return steps + ends + sum(emissions[row, i, tag] for i, tag in enumerate(path))

    expected = 0
    for row, length in enumerate(LENGTHS):
        scores = [
            score(row, path)
            for path in product(range(3), repeat=length)
            if all(may_follow(*step) for step in pairwise(["O", *(names[tag] for tag in path)]))
        ]
        expected += score(row, tags[row, :length].tolist()) - torch.stack(scores).logsumexp(0)
    torch.testing.assert_close(crf(emissions, tags, MASK), expected)


def test_equation_2(sentences):
    classifier, labels = SentenceClassifier(4), [1, -1, 0]
    expected = -sum(
        classifier.layers(pool(sentences.syntactic[row, : LENGTHS[row]]))
        .softmax(0)[labels[row]]
        .log()
        for row in (0, 2)
    )
    logits = classifier(sentences.syntactic, MASK)
    torch.testing.assert_close(classifier.loss(logits, torch.tensor(labels)), expected)


def test_equation_3(sentences):
    loss = DependencyPathLoss(4)
    expected = -sum(
        loss.layers(sentences.syntactic[row, i]).softmax(0)[sentences.on_path[row, i]].log()
        for row, length in enumerate(LENGTHS)
        for i in range(length)
    )
    torch.testing.assert_close(loss(sentences), expected)


def test_equation_4(sentences):
    pooled = [(pool(words[t]), pool(words[d])) for words, t, d in each_pair(sentences)]
    printed = -sum(term @ definition for term, definition in pooled)
    bounded = sum(1 - t @ d / (t.norm() * d.norm()) for t, d in pooled)
    torch.testing.assert_close(DirectConsistencyLoss("dot")(sentences), printed)
    torch.testing.assert_close(DirectConsistencyLoss("cosine")(sentences), bounded)


def test_equation_5(sentences):
    loss, expected = IndirectConsistencyLoss(6), 0
    for words, term, definition in each_pair(sentences):
        for i, word in enumerate(words):
            similarity = loss.discriminator(torch.cat([word, pool(words[definition])])).sigmoid()[0]
            if i in term:
                expected -= similarity.log()
            elif i not in definition:
                expected -= (1 - similarity).log()
    torch.testing.assert_close(loss(sentences), expected)


def test_equation_6(sentences):
    loss, expected = GlobalConsistencyLoss(6, latent_labels=30, centred=False), 0
    for words, term, definition in each_pair(sentences):
        label = loss.layers(pool(words[term + definition])).softmax(0).argmax()
        expected -= loss.layers(pool(words)).softmax(0)[label].log()
    torch.testing.assert_close(loss(sentences), expected)


def test_equation_6_centred(sentences):
    loss, pairs = GlobalConsistencyLoss(6, latent_labels=30), list(each_pair(sentences))
    of_pairs = [loss.layers(pool(words[term + definition])) for words, term, definition in pairs]
    of_sentences = [loss.layers(pool(words)) for words, _, _ in pairs]
    expected = 0
    for pair, sentence in zip(of_pairs, of_sentences, strict=True):
        label = (pair - sum(of_pairs) / len(pairs)).argmax()
        expected -= (sentence - sum(of_sentences) / len(pairs)).softmax(0)[label].log()
    torch.testing.assert_close(loss(sentences), expected)


@pytest.mark.parametrize("centred", [False, True])
def test_equation_6_collapses_unless_it_is_centred(centred):
    """Each batch is fresh noise, so a loss near zero can only come from a constant label."""
    torch.manual_seed(0)
    loss = GlobalConsistencyLoss(16, hidden_dim=32, centred=centred)
    optimizer = torch.optim.Adam(loss.parameters(), lr=0.003)
    mask, bounds = torch.ones(20, 12, dtype=torch.bool), torch.tensor([[[0, 1, 2, 6]]] * 20)
    for _ in range(100):
        vectors = torch.randn(20, 12, 16).tanh()
        per_pair = loss(LabelledSentences(vectors, vectors, mask, bounds)) / 20
        optimizer.zero_grad()
        per_pair.backward()
        optimizer.step()
    assert per_pair > 0.5 if centred else per_pair < 0.01
