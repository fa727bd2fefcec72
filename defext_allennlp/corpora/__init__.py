"""Corpus files to `Document`s, and named splits."""
