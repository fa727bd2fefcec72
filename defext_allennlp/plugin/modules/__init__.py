"""The torch modules that models are made of."""
