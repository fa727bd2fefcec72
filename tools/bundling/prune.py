"""Prune the teacher. Write the student's first weights, and overrides that give their sizes."""

import json
import random
import sys
from pathlib import Path

import torch
from allennlp.data import Batch
from allennlp.data.samplers import MaxTokensBatchSampler

from defext_allennlp.corpora.marked import from_marked_record
from defext_allennlp.plugin.archives import open_archive
from defext_allennlp.plugin.dataset_readers.marked_reader import MarkedReader
from tools.bundling.surgery import prune
from tools.bundling.training_data import first_pass, hard_passages, with_rare_emphasis

# Of 71 million. Before any training, 14 million lost a further 0.15 of F1 on dev.
WEIGHTS = 24_000_000


def examples(reader: MarkedReader) -> list[dict]:
    """Some 45,000 pieces of the training data."""
    draws = random.Random(0)
    records = [*draws.sample(first_pass(draws), 350), *draws.sample(hard_passages(), 230)]
    texts = (from_marked_record(with_rare_emphasis(record, draws)) for record in records)
    instances = [instance for text in texts for instance in reader.instances_of(text)]
    sampler = MaxTokensBatchSampler(1000, sorting_keys=["piece_ids"], padding_noise=0)
    return [
        Batch([instances[index] for index in indices]).as_tensor_dict()
        for indices in sampler.get_batch_indices(instances)
    ]


def main(teacher: Path, weights: Path, overrides: Path) -> None:
    # Tiny gradients would otherwise slow a processor down.
    torch.set_flush_denormal(True)
    archive = open_archive(teacher)
    sizes = prune(archive.model, examples(archive.dataset_reader), WEIGHTS)
    torch.save(archive.model.state_dict(), weights)
    overrides.write_text(json.dumps({"model.layer_sizes": sizes}), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
