(import 'veyseh.libsonnet') {
  reader: 'deft',
  labels: ['Term', 'Definition', 'Qualifier'],
}
