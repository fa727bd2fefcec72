// Your own records: see docs/training.md.
(import 'template.libsonnet') {
  reader: 'definition_jsonl',
  train_data_path: 'train.jsonl',
  validation_data_path: 'dev.jsonl',
  labels: ['Term', 'Definition', 'Alias-Term'],
  epochs: 15,
  batch_size: 16,
}
