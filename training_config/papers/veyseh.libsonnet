// The settings of Veyseh et al. (2020). docs/reproduction.md lists what still differs.
(import '../template.libsonnet') {
  dependency_dim: null,
  shape_dim: null,
  sentence_classifier+: { weight: 10 },
  // The paper gives no schedule.
  epochs: 20,
  trainer+: { moving_average: null, patience: 4, validation_metric: '+token_f1' },
}
