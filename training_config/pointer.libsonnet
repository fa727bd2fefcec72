// A `definition_pointer`, trained on marked text. docs/pointer.md explains the settings.
{
  local config = self,

  transformer:: error 'Set "transformer" to a name on the Hugging Face hub, or to a folder.',
  layers:: error 'Set "layers" to the number of layers to keep, from the lowest.',
  lower_layers:: 0,
  epochs:: 2,
  pieces_per_batch:: 1000,
  learning_rate:: 5e-5,
  head_learning_rate:: 1.5e-3,
  seed:: 13,

  dataset_reader: { type: 'marked', model_name: config.transformer },
  model: {
    type: 'definition_pointer',
    pretrained_file: config.transformer,
    // Without its dropout, attention runs in one fused kernel on a CPU.
    transformer_kwargs: { num_hidden_layers: config.layers, attention_probs_dropout_prob: 0 },
    lower_layers: config.lower_layers,
  },
  include_in_archive: ['encoder'],
  vocabulary: { type: 'empty' },
  data_loader: {
    batch_sampler: {
      type: 'max_tokens_sampler',
      max_tokens: config.pieces_per_batch,
      sorting_keys: ['piece_ids'],
      padding_noise: 0.03,
    },
  },
  validation_data_loader: { batch_size: 4, shuffle: false },
  trainer: {
    num_epochs: config.epochs,
    optimizer: {
      type: 'adamw',
      lr: config.learning_rate,
      weight_decay: 0.01,
      parameter_groups: [
        [['^layers\\.'], { fused: true }],
        [['^(styles|tagger|pointer\\.by_)'], { lr: config.head_learning_rate, fused: true }],
        [['^pointer\\.(queries|keys)'], { lr: config.head_learning_rate / 3, fused: true }],
      ],
    },
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.06 },
    grad_norm: 10,
    checkpointer: { save_every_num_batches: 200, keep_most_recent_by_count: 1 },
    run_confidence_checks: false,
  },
  random_seed: config.seed,
  numpy_seed: config.seed,
  pytorch_seed: config.seed,
}
