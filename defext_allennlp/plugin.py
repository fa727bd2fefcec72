"""Registers everything with AllenNLP. Name this module in `.allennlp_plugins`."""

from defext_allennlp import compat
from defext_allennlp.dataset_readers import (
    corpus_readers,
    shape_indexer,
    transformer_indexer,
    word_indexer,
)
from defext_allennlp.metrics import f1_measures
from defext_allennlp.models import joint_definition_extractor
from defext_allennlp.modules import (
    bilstm,
    consistency,
    dependency_path,
    gcn,
    transformer_embedder,
    word_vectors,
)
from defext_allennlp.predictors import definition_extractor
