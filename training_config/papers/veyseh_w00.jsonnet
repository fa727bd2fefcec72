// For `defext cross-validate`. With no validation data, each run trains on nine folds of ten.
(import 'veyseh.libsonnet') {
  reader: 'w00',
  validation_data_path: null,
}
