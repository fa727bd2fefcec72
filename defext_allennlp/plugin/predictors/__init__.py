"""Lines of text or JSON to prediction records."""
