"""The extractor inside other libraries."""
