"""The `defext` command line: argument handling only."""
