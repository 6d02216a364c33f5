def plain(text: str) -> str:
    """With any control characters spelled out, for text that came from a user or a file."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
