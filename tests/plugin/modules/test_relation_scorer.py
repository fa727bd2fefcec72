from dataclasses import replace

import pytest
import torch

from defext_allennlp.inference.linking import span_table
from defext_allennlp.plugin.modules.relation_scorer import RelationScorer
from tests.helpers import links_of, marked

LABELS = ["Term", "Definition", "Referential-Definition", "Alias-Term"]
CHAIN = marked(
    "[Definition|Snow packs]. [Referential-Definition|This] is [Term|firning] or [Term|aging].",
    [("Refers-To", 1, 0), ("Indirect-Defines", 1, 3)],
)
PLAIN = marked("A [Term|tor] is [Definition|a peak].", [("Direct-Defines", 1, 0)])


@pytest.fixture
def scorer():
    torch.manual_seed(0)
    return RelationScorer(4, LABELS, hidden_dim=16).eval()


def test_only_possible_label_pairs_have_any_probability(scorer):
    probabilities = scorer(torch.randn(1, 9, 4), torch.tensor([span_table(CHAIN, LABELS)])).exp()[0]
    torch.testing.assert_close(probabilities.sum(dim=2), torch.ones(probabilities.shape[:2]))
    possible = probabilities[:, :, 1:].sum(dim=1).nonzero().tolist()
    assert possible == [[0, 2], [0, 3], [1, 0], [1, 2], [1, 3]]


def test_the_loss_is_the_log_probability_of_the_gold_link_whatever_the_batch(scorer):
    vectors = torch.randn(3, 9, 4)
    alone = scorer(vectors[:1, :6], torch.tensor([span_table(PLAIN, LABELS)]))[0, 1, :, 1].max()
    others = [replace(CHAIN, relations=None), marked("Nothing.", [])]
    torch.testing.assert_close(scorer.loss(vectors, [PLAIN, *others]), -alone)


def test_it_learns_links_that_are_not_the_nearest(scorer):
    vectors, optimizer = torch.randn(1, 9, 4), torch.optim.Adam(scorer.parameters(), 0.02)
    for _ in range(40):
        optimizer.zero_grad()
        scorer.train().loss(vectors, [CHAIN]).backward()
        optimizer.step()
    [linked] = scorer.eval().link(vectors, [replace(CHAIN, relations=None)])
    assert links_of(linked) == links_of(CHAIN)
