class InputError(Exception):
    """A fault in a user's file or settings. The message says all that they need: no traceback."""
