// Your own labelled data, in a model that `defext export` takes: see docs/training.md.
(import 'defteval_small.jsonnet') {
  reader: 'definition_jsonl',
  train_data_path: 'train.jsonl',
  validation_data_path: 'dev.jsonl',
  scored_labels: ['Term', 'Definition', 'Alias-Term'],
  epochs: 10,
  words_per_batch: 400,
}
