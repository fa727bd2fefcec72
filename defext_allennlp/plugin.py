"""Registers everything with AllenNLP. Name this module in `.allennlp_plugins`."""

from defext_allennlp import compat
from defext_allennlp.dataset_readers import (
    corpus_readers,
    pair_indexer,
    piece_sampler,
    sentence_reader,
    shape_indexer,
    transformer_indexer,
    word_indexer,
)
from defext_allennlp.metrics import f1_measures
from defext_allennlp.models import encoder_adapter, joint_definition_extractor, sentence_classifier
from defext_allennlp.modules import (
    bilstm,
    consistency,
    dependency_path,
    gcn,
    text_level_gcn,
    transformer_embedder,
    word_vectors,
)
from defext_allennlp.predictors import definition_extractor
