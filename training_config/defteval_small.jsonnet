(import 'joint.jsonnet') + (import 'transformer.libsonnet') + {
  labels+: ['Secondary-Definition', 'Ordered-Term', 'Ordered-Definition', 'Term-frag', 'Definition-frag', 'Alias-Term-frag'],
  transformer: 'sentence-transformers/all-MiniLM-L6-v2',
  transformer_layers: 6,
  pos_dim: null, dependency_dim: null, shape_dim: null, encoder: null, gcn: null, dependency_path: null,
  direct_consistency: null, indirect_consistency: null, global_consistency: null,
}
