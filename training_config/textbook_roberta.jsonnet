// textbook_transformer.jsonnet on roberta-base, with the settings of defteval.jsonnet.
(import 'defteval.jsonnet') {
  labels: ['Term', 'Definition', 'Qualifier'],
  scored_labels: self.labels,
}
