// The model that comes with the package. `make bundled` prepares what it needs, and trains it.
(import 'bundled_teacher.jsonnet') {
  learning_rate: 8e-5,
  head_learning_rate: 4e-4,
  train_data_path: 'runs/bundled/student_passes',
  validation_dataset_reader: super.dataset_reader,
  dataset_reader+: { teacher: 'runs/bundled/teacher' },
  data_loader+: { batches_per_epoch: 2700 },
  model+: {
    // Heads and neurons, as `tools.bundling.prune` chose them: a third of the teacher's weights.
    layer_sizes: [
      [6, 768], [5, 896], [8, 1216], [8, 960], [9, 832],
      [8, 704], [6, 576], [7, 448], [5, 320], [5, 256],
    ],
    initializer: {
      regexes: [['.*', { type: 'pretrained', weights_file_path: 'runs/bundled/pruned.th' }]],
    },
    train_lower_layers: true,
    transformer_kwargs+: { hidden_dropout_prob: 0 },
    // The passes hide it themselves, so that the teacher reads what the student does.
    emphasis_rate: 1,
  },
}
