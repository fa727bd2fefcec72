// The paper's first idea for future work: the adapted encoder beside the GCN.
(import 'singh_gcn.jsonnet') {
  transformer: 'runs/language_model/adapted',
}
