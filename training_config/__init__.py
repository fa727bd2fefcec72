"""Installed as `defext_allennlp.training_config`, for `defext configs` to copy out."""
