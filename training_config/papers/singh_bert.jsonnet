// System 1 of Singh et al. (2020): BERT, with two linear layers over CLS.
{
  local config = self,

  transformer:: 'google-bert/bert-base-cased',
  precision:: 'auto',
  remove_line_numbers:: true,
  subject_token:: false,
  previous_sentence:: false,
  epochs:: 5,
  batch_size:: 16,
  learning_rate:: 2e-5,
  seed:: 13,

  pretrained:: {
    pretrained_file: config.transformer,
    precision: config.precision,
    // Without it, attention runs in one fused kernel on a CPU.
    transformer_kwargs: { attention_probs_dropout_prob: 0 },
  },
  dataset_reader: {
    type: 'definition_sentences',
    remove_line_numbers: config.remove_line_numbers,
    subject_token: config.subject_token,
    previous_sentence: config.previous_sentence,
    token_indexers: { transformer: { type: 'windowed_transformer', model_name: config.transformer } },
  },
  train_data_path: 'deft:train',
  validation_data_path: 'deft:dev',
  datasets_for_vocab_creation: ['train'],
  model: {
    type: 'definition_sentence_classifier',
    transformer: config.pretrained { type: 'windowed_transformer' },
    hidden_dim: 256,
  },
  include_in_archive: ['encoder'],

  data_loader: {
    batch_sampler: { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['tokens'] },
  },
  validation_data_loader: { batch_size: 16, shuffle: false },
  trainer: {
    num_epochs: config.epochs,
    optimizer: { type: 'adamw', lr: config.learning_rate, parameter_groups: [[['.'], { fused: true }]] },
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.06 },
    grad_norm: 1,
    validation_metric: '+sentence_f1',
    checkpointer: { save_every_num_batches: 500 },
    run_confidence_checks: false,
  },
  random_seed: config.seed,
  numpy_seed: config.seed,
  pytorch_seed: config.seed,
}
