"""Turns a file that a person has saved into text."""

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def text_of(data: bytes) -> str | None:
    """In the first encoding that fits, or None if none does."""
    import charset_normalizer  # here, so that it does not delay the first frame

    # A maze or a name looks like no language, so one character is sampled and none is ruled out.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS
    ).best()
    return None if match is None else str(match)
