class RefusedError(Exception):
    """A file cannot be used. The message is one line that names the cause."""
