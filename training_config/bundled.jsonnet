// The bundled model's tagger. `make bundled` writes its data and trains it.
(import 'defteval_small.jsonnet') {
  train_data_path: 'runs/bundled/train.jsonl',
  epochs: 3,
  words_per_batch: 1000,
  threshold: 0.5,
}
