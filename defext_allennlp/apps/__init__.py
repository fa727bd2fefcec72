"""The front doors, which only translate: the command line, the server, spaCy and Ray."""
