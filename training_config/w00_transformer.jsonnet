// W00 on MiniLM. Its sentences stand alone, and have no labelled relations.
(import 'w00.jsonnet') + (import 'transformer.libsonnet') + {
  transformer: 'sentence-transformers/all-MiniLM-L6-v2',
  window_size: 1,
  lone_sentence_rate: 0,
  relation_scorer: null,
  encoder: null,
  gcn: null,
  dependency_path: null,
  pos_dim: null,
  dependency_dim: null,
  shape_dim: null,
  epochs: 8,
  words_per_batch: 400,
  learning_rate: 1e-4,
}
