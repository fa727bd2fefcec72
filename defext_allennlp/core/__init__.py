"""The data model and the algorithms over it, in plain Python and numpy."""
