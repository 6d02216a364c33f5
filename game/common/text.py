def plain(text: str) -> str:
    """Spells out any control characters, for text that came from a user or a file."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
