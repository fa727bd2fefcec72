// The BiLSTM + GCN + CRF model of Veyseh et al. (2020) on DEFT, with settings chosen on dev.
(import 'template.libsonnet') {
  reader: 'deft',
  threshold: 0.4,
  labels: ['Term', 'Definition', 'Alias-Term', 'Referential-Term', 'Referential-Definition', 'Qualifier'],
}
