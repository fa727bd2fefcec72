// defteval_small.jsonnet on roberta-base.
(import 'defteval_small.jsonnet') {
  transformer: 'FacebookAI/roberta-base',
  transformer_layers: 12,
  frozen_layers: 2,
  learning_rate: 5e-5,
  layer_decay: 0.9,
  epochs: 3,
  threshold: 0.35,
  label_bonus: { Qualifier: 1 },
}
