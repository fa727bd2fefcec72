// System 3: BERT's CLS joined to a Text-Level GCN, under one linear layer.
(import 'singh_bert.jsonnet') {
  local config = self,

  window:: 5,
  // A spaCy pipeline, or a file such as 'glove.6B.300d.txt'.
  word_vectors:: 'en_core_web_lg',
  word_vector_dim:: 300,
  // At BERT's rate, the edges, gates and word vectors would hardly move.
  graph_learning_rate:: 1e-3,

  dataset_reader+: { token_indexers+: { words: { type: 'word_pairs', window: config.window } } },
  // Rarer pairs share one edge weight.
  vocabulary: { min_count: { tokens: 2, word_pairs: 2 } },
  model+: {
    word_embedder: { type: 'word_vectors', pretrained_file: config.word_vectors, embedding_dim: config.word_vector_dim },
    graph_encoder: { type: 'text_level_gcn' },
    hidden_dim: null,
  },
  local graph = '(word_embedder|graph_encoder)\\.',
  trainer+: {
    optimizer+: {
      parameter_groups: [
        [['^%s' % graph], { lr: config.graph_learning_rate, fused: true }],
        [['^(?!%s)' % graph], { fused: true }],
      ],
    },
  },
}
