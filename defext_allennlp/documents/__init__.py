"""Users' files to text, passages, sentences and tokens."""
