// WCL on MiniLM. As in the first paper, every term is the word TARGET.
(import 'w00_transformer.jsonnet') {
  reader: 'wcl',
  reader_options: { restore_term: false },
  epochs: 3,
}
