// The joint model. A leaf config overrides the hidden (::) settings; null switches a part off.
{
  local config = self,

  reader:: error 'Set "reader" to one that docs/data.md lists, such as deft or definition_jsonl.',
  reader_options:: {},
  labels:: ['Term', 'Definition'],
  scored_labels:: config.labels,
  window_size:: 1,
  lone_sentence_rate:: 0,
  local syntax = [config.gcn, config.dependency_path, config.pos_dim, config.dependency_dim],
  parser:: if std.count(syntax, null) < std.length(syntax) then 'en_core_web_md',

  // A spaCy pipeline, or a file such as 'glove.6B.300d.txt'.
  word_vectors:: 'en_core_web_lg',
  word_vector_dim:: 300,
  frequent_vectors:: 100000,  // How many to keep beside the training vocabulary's; null keeps all.
  tune_word_vectors:: true,
  word_dropout:: 0.04,
  // Embedding sizes, or null.
  pos_dim:: 50,
  dependency_dim:: 30,
  shape_dim:: 20,

  hidden_dim:: 200,
  dropout:: 0.5,
  encoder:: { type: 'padded_bilstm', hidden_size: config.hidden_dim },
  gcn:: { type: 'gcn', hidden_dim: config.hidden_dim, num_layers: 2 },
  sentence_classifier:: { hidden_dim: config.hidden_dim, weight: 1 },  // Eq. 2
  dependency_path:: { type: 'dependency_path', hidden_dim: config.hidden_dim, weight: 1 },  // Eq. 3
  direct_consistency:: { type: 'direct_consistency', similarity: 'cosine', weight: 1 },  // Eq. 4
  indirect_consistency:: { type: 'indirect_consistency', hidden_dim: config.hidden_dim, weight: 1 },  // Eq. 5
  global_consistency:: { type: 'global_consistency', hidden_dim: config.hidden_dim, weight: 1, centred: false },  // Eq. 6
  relation_scorer:: null,
  threshold:: 0.5,
  label_bonus:: {},

  epochs:: 6,
  batch_size:: 50,
  learning_rate:: 0.003,
  seed:: 13,

  words:: {
    indexer: { type: 'word_vectors' },
    embedder: {
      type: 'word_vectors',
      pretrained_file: config.word_vectors,
      embedding_dim: config.word_vector_dim,
      frequent_vectors: config.frequent_vectors,
      trainable: config.tune_word_vectors,
      word_dropout: config.word_dropout,
    },
  },
  local feature(indexer, dim) = if dim != null then {
    indexer: indexer,
    embedder: { type: 'embedding', vocab_namespace: indexer.namespace, embedding_dim: dim },
  },
  local inputs = std.prune({
    tokens: config.words,
    pos: feature({ type: 'single_id', namespace: 'pos', feature_name: 'tag_' }, config.pos_dim),
    dependency: feature({ type: 'single_id', namespace: 'dependency', feature_name: 'dep_' }, config.dependency_dim),
    shape: feature({ type: 'word_shape', namespace: 'shape' }, config.shape_dim),
  }),

  dataset_reader: {
    type: config.reader,
    labels: config.labels,
    parser: config.parser,
    window_size: config.window_size,
    lone_sentence_rate: config.lone_sentence_rate,
    token_indexers: { [name]: inputs[name].indexer for name in std.objectFields(inputs) },
  } + config.reader_options,
  // Evaluation and prediction use this one.
  validation_dataset_reader: config.dataset_reader { lone_sentence_rate: 0 },
  train_data_path: config.reader + ':train',
  validation_data_path: config.reader + ':dev',
  datasets_for_vocab_creation: ['train'],
  // What training sees only once teaches the model about unknown words and shapes.
  vocabulary: {
    min_count: std.prune({
      tokens: if config.words.indexer.type == 'word_vectors' then 2,
      shape: if config.shape_dim != null then 2,
    }),
  },

  model: {
    type: 'joint_definition_extractor',
    text_field_embedder: {
      token_embedders: { [name]: inputs[name].embedder for name in std.objectFields(inputs) },
    },
    encoder: config.encoder,
    gcn: config.gcn,
    sentence_classifier: config.sentence_classifier,
    dependency_path: config.dependency_path,
    direct_consistency: config.direct_consistency,
    indirect_consistency: config.indirect_consistency,
    global_consistency: config.global_consistency,
    relation_scorer: config.relation_scorer,
    dropout: config.dropout,
    threshold: config.threshold,
    label_bonus: config.label_bonus,
    scored_labels: config.scored_labels,
  },

  data_loader: {
    batch_sampler: { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['tokens'] },
  },
  // Not a bucket sampler, which `allennlp evaluate --batch-size` cannot override.
  validation_data_loader: { batch_size: 16, shuffle: false },
  trainer: {
    num_epochs: config.epochs,
    optimizer: { type: 'adam', lr: config.learning_rate },
    grad_norm: 5,
    moving_average: { type: 'exponential', decay: 0.998 },
    validation_metric: ['+span_f1', '+token_f1', '+sentence_f1'],
    run_confidence_checks: false,
  },
  random_seed: config.seed,
  numpy_seed: config.seed,
  pytorch_seed: config.seed,
}
