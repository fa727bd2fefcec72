// DEFT's contracts were never released. Whoever holds them names their .deft files here.
(import 'veyseh_textbook.jsonnet') {
  train_data_path: 'contracts/train',
  validation_data_path: 'contracts/dev',
}
