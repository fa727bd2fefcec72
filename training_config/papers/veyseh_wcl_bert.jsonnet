(import 'veyseh_wcl.jsonnet') + (import 'veyseh_bert.libsonnet')
