"""Text to sentences and tokens, and tokens to parses."""
