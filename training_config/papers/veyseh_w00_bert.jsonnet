(import 'veyseh_w00.jsonnet') + (import 'veyseh_bert.libsonnet')
