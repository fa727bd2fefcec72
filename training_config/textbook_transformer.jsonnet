// DEFT on MiniLM, with the three labels that the first paper scores.
(import 'defteval_small.jsonnet') {
  labels: ['Term', 'Definition', 'Qualifier'],
  scored_labels: self.labels,
  threshold: 0.25,
}
