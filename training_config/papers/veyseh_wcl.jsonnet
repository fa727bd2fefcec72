// For `defext cross-validate`. With no validation data, each run trains on nine folds of ten.
(import 'veyseh.libsonnet') {
  reader: 'wcl',
  validation_data_path: null,
  // As in the paper, every term is the word TARGET.
  reader_options: { restore_term: false },
}
