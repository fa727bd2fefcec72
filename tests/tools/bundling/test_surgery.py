import pytest
import torch
from allennlp.data import Batch, Vocabulary

from defext_allennlp.plugin.archives import open_archive
from defext_allennlp.plugin.models.definition_pointer import DefinitionPointer
from tests.helpers import FIXTURES
from tools.bundling.surgery import prune

# Two layers, each with four maps in attention and two after it, all 32 by 32.
WEIGHTS = 2 * 6 * 32 * 32


@pytest.fixture
def model_and_batch(pointer_archive):
    archive = open_archive(pointer_archive)
    instances = list(archive.dataset_reader.read(FIXTURES / "marked.jsonl"))
    return archive.model.eval(), Batch(instances).as_tensor_dict()


def encoded(model, batch):
    mask = batch["piece_mask"]
    lower = model.encode_lower(batch["piece_ids"], batch["styles"], mask)
    return model.encode_upper(lower, mask)[mask].detach()


def test_a_head_that_repeats_another_goes_and_its_twin_takes_over(model_and_batch):
    model, batch = model_and_batch
    attention = model.layers[1].attention.self
    for linear in (attention.query, attention.key, attention.value):
        linear.weight.data[16:], linear.bias.data[16:] = linear.weight[:16], linear.bias[:16]
    before = encoded(model, batch)
    sizes = prune(model, [batch], WEIGHTS * 2 // 3)
    assert sizes[1][0] == 1
    assert (
        sum(heads * 16 * 4 * 32 + neurons * 2 * 32 for heads, neurons in sizes) <= WEIGHTS * 2 / 3
    )
    assert (encoded(model, batch) - before).norm() < 0.05 * before.norm()


def test_a_model_with_the_returned_sizes_takes_the_pruned_weights(model_and_batch, tiny_encoder):
    model, batch = model_and_batch
    sizes = prune(model, [batch], WEIGHTS // 2)
    student = DefinitionPointer(Vocabulary(), str(tiny_encoder), layer_sizes=sizes, lower_layers=1)
    student.eval().load_state_dict(model.state_dict())
    assert torch.equal(encoded(student, batch), encoded(model, batch))
