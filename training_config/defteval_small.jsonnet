// All of DeftEval by one model, on MiniLM. docs/results.md says what each part is worth.
(import 'joint.jsonnet') + (import 'transformer.libsonnet') + {
  scored_labels: super.labels,
  labels+: ['Secondary-Definition', 'Ordered-Term', 'Ordered-Definition', 'Term-frag', 'Definition-frag', 'Alias-Term-frag'],
  transformer: 'sentence-transformers/all-MiniLM-L6-v2',
  transformer_layers: 6,
  learning_rate: 2e-4,

  // These did not help beside a transformer.
  encoder: null,
  gcn: null,
  dependency_path: null,
  pos_dim: null,
  dependency_dim: null,
  shape_dim: null,
}
