// Fold 0 of ten. For another, set the paths to 'w00:train:3' and 'w00:dev:3'.
(import 'template.libsonnet') {
  reader: 'w00',
  epochs: 10,
  batch_size: 16,
}
