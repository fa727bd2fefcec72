"""Registers everything with AllenNLP. Name this module in `.allennlp_plugins`."""

from defext_allennlp.plugin import compat, fine_tuning
from defext_allennlp.plugin.dataset_readers import (
    corpus_readers,
    marked_reader,
    pair_indexer,
    piece_sampler,
    sentence_reader,
    shape_indexer,
    transformer_indexer,
    word_indexer,
)
from defext_allennlp.plugin.metrics import f1_measures
from defext_allennlp.plugin.models import (
    definition_pointer,
    encoder_adapter,
    joint_definition_extractor,
    sentence_classifier,
)
from defext_allennlp.plugin.modules import (
    bilstm,
    consistency,
    dependency_path,
    gcn,
    text_level_gcn,
    transformer_embedder,
    word_vectors,
)
from defext_allennlp.plugin.predictors import definition_extractor
from defext_allennlp.plugin.predictors import definition_pointer as pointer_predictor
