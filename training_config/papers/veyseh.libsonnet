// The settings of Veyseh et al. (2020). docs/paper.md lists each choice that is not the paper's.
(import '../template.libsonnet') {
  // Words and parts of speech are the only inputs, and every word's vector is trained.
  dependency_dim: null,
  shape_dim: null,
  frequent_vectors: null,
  vocabulary+: { min_count: {} },

  sentence_classifier+: { weight: 10 },
  global_consistency+: { centred: true },
  model+: { joint_decoding: false },

  epochs: 20,
  trainer+: { moving_average: null, validation_metric: '+token_f1' },
}
