// Fine-tunes BERT's masked language model on the training text, and writes it to `adapted/` in the
// run's folder. The other configs look for it in runs/language_model.
(import 'singh_bert.jsonnet') {
  local config = self,
  // The defaults of the script that the paper used.
  epochs: 1,
  learning_rate: 5e-5,
  dataset_reader+: { needs_labels: false },
  model: config.pretrained { type: 'encoder_adapter' },
  trainer+: { validation_metric: '-loss', callbacks: ['save_adapted_encoder'] },
}
