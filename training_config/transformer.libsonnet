// Add this to a config to put a Hugging Face encoder in place of the word vectors, with context and
// learned relations. The paper's other parts are still there to switch on and off.
{
  local config = self,

  transformer:: error 'Set "transformer" to a name on the Hugging Face hub, or to a folder.',
  transformer_layers:: 12,
  frozen_layers:: 0,  // The embeddings and this many layers; null trains everything.
  precision:: 'auto',
  // Without it, attention runs in one fused kernel on a CPU.
  transformer_kwargs:: { attention_probs_dropout_prob: 0 },
  gradient_checkpointing:: false,
  words: {
    indexer: { type: 'windowed_transformer', model_name: config.transformer },
    embedder: {
      type: 'windowed_transformer',
      pretrained_file: config.transformer,
      frozen_layers: config.frozen_layers,
      precision: config.precision,
      transformer_kwargs: config.transformer_kwargs,
      gradient_checkpointing: config.gradient_checkpointing,
    },
  },
  include_in_archive: ['encoder'],

  window_size: 6,
  lone_sentence_rate: 0.25,
  relation_scorer: { weight: 1 },
  dropout: 0.1,

  epochs: 4,
  words_per_batch:: 800,
  learning_rate: 1e-4,  // The encoder's top layer.
  layer_decay:: 1,  // Each layer's learning rate, over that of the one above.
  head_learning_rate:: 1e-3,

  data_loader: {
    batch_sampler: { type: 'word_piece_sampler', max_tokens: config.words_per_batch },
  },
  local rate(depth) = { lr: config.learning_rate * std.pow(config.layer_decay, depth) },
  // Small lookup tables, which have far to move in few steps.
  local tables = 'crf\\.|relation_scorer\\.(distances|label_pair)\\.',
  local layers = config.transformer_layers,
  local groups = [
    ['^(%s)' % tables, { lr: 10 * config.head_learning_rate, weight_decay: 0 }],
    ['^(?!%s|.*\\.transformer\\.)' % tables, { lr: config.head_learning_rate }],
  ] + if config.layer_decay == 1 then [['\\.transformer\\.', rate(0)]] else [
    ['\\.transformer\\..*layers?\\.%d\\.' % layer, rate(layers - 1 - layer)]
    for layer in std.range(0, layers - 1)
  ] + [['\\.transformer\\.embeddings\\.', rate(layers)]],
  trainer+: {
    optimizer: {
      type: 'adamw',
      lr: config.learning_rate,
      weight_decay: 0.01,
      // One kernel for the whole update, which AllenNLP lets only a group ask for.
      parameter_groups: [[[group[0]], group[1] { fused: true }] for group in groups],
    },
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.06 },
    grad_norm: 1,
    moving_average: null,
    checkpointer: { save_every_num_batches: 200 },
  },
}
