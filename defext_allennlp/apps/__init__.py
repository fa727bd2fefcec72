"""The front doors, which only translate: the command line, spaCy and Ray."""
