// A small model on the bundled sample, trained in seconds.
(import 'own_data.jsonnet') {
  train_data_path: 'sample:train',
  validation_data_path: 'sample:dev',
  word_vectors: 'en_core_web_md',
  hidden_dim: 64,
  batch_size: 8,
}
