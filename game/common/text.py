"""Text that came from a user, a file or the network."""

LONGEST_NAME = 16


def plain(text: str) -> str:
    """Spells out any control characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"
