"""Many training runs of one config: cross-validation and ablation."""
