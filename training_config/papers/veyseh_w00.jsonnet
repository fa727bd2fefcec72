(import 'veyseh.libsonnet') {
  reader: 'w00',
}
