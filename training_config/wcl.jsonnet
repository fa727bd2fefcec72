// Fold 0 of ten. For another, set the paths to 'wcl:train:3' and 'wcl:dev:3'.
(import 'template.libsonnet') {
  reader: 'wcl',
}
