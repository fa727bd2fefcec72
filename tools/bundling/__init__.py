"""Builds and measures the bundled model. docs/model_card.md describes the steps."""
