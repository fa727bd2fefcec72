// System 2: system 1 on the encoder that singh_language_model.jsonnet writes.
(import 'singh_bert.jsonnet') {
  transformer: 'runs/language_model/adapted',
}
