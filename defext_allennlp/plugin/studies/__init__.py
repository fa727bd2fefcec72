"""Many training runs of one config: seeds, cross-validation and ablation."""
