(import 'veyseh.libsonnet') {
  reader: 'wcl',
  // As in the paper, every term is the word TARGET.
  reader_options: { restore_term: false },
}
