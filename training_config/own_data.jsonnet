// Your own labelled data, in any format of docs/data.md. docs/training.md explains the settings.
(import 'template.libsonnet') {
  reader: 'definition_jsonl',
  train_data_path: 'train.jsonl',
  validation_data_path: 'dev.jsonl',
  labels: ['Term', 'Definition', 'Alias-Term'],
  epochs: 15,
  batch_size: 16,
}
