// Trains a model that you have on more data: see docs/training.md. What is not set here is as it
// was when the archive was trained.
{
  model: { type: 'from_archive', archive_file: 'model.tar.gz' },
  train_data_path: 'train.jsonl',
  validation_data_path: 'dev.jsonl',
  trainer: { num_epochs: 5 },
}
