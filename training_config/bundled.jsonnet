// The model that comes with the package. `make bundled` prepares its data and trains it.
(import 'pointer.libsonnet') {
  transformer: 'FacebookAI/roberta-base',
  layers: 10,
  frozen_layers: 3,
  // The folder holds a shuffled file for each pass, and they are read in order.
  train_data_path: 'runs/bundled/passes',
  epochs: 1,
  data_loader+: { max_instances_in_memory: 1500, batches_per_epoch: 1450 },
}
