class UnavailableError(Exception):
    """The machine lacks something. The message is one line that says what, and what to do."""
