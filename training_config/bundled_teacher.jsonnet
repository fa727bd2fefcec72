// The model that `bundled.jsonnet` is pruned from, and learns from.
(import 'pointer.libsonnet') {
  transformer: 'FacebookAI/roberta-base',
  layers: 10,
  lower_layers: 3,
  model+: { train_lower_layers: false },
  // The folder holds a shuffled file for each pass, and they are read in order.
  train_data_path: 'runs/bundled/teacher_passes',
  epochs: 1,
  data_loader+: { max_instances_in_memory: 1500, batches_per_epoch: 1450 },
}
