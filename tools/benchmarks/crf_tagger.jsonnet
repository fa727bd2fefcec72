// The peer: allennlp-models' stock tagger, with the sizes and word vectors of joint.jsonnet.
local joint = import '../../training_config/joint.jsonnet';
{
  dataset_reader: { type: 'sequence_tagging', word_tag_delimiter: '###', token_indexers: { tokens: joint.words.indexer } },
  train_data_path: 'given by the benchmark',
  validation_data_path: 'given by the benchmark',
  datasets_for_vocab_creation: ['train'],
  vocabulary: { min_count: { tokens: 2 } },
  model: {
    type: 'crf_tagger',
    label_encoding: 'BIO',
    text_field_embedder: { token_embedders: { tokens: joint.words.embedder } },
    encoder: { type: 'lstm', input_size: joint.word_vector_dim, hidden_size: joint.hidden_dim, bidirectional: true },
    dropout: joint.dropout,
  },
  data_loader: joint.data_loader,
  validation_data_loader: joint.validation_data_loader,
  trainer: { num_epochs: 1, optimizer: joint.trainer.optimizer, grad_norm: 5, run_confidence_checks: false },
}
