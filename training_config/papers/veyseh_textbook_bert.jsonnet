(import 'veyseh_textbook.jsonnet') + (import 'veyseh_bert.libsonnet')
