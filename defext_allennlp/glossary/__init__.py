"""From a text and a model to entries, and from entries to files."""
