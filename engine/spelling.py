"""Catches a misspelt property, on objects that also take attributes of a program's own."""

from difflib import get_close_matches
from functools import lru_cache

LIKENESS = 0.9  # "color" is this near to "colour", and "healing" is not to "heading"


@lru_cache(maxsize=256)
def check_spelling(owner: str, name: str, properties: tuple[str, ...]) -> None:
    """A longer name that holds a property's, such as `positions`, is the program's own."""
    for meant in get_close_matches(name.lower(), properties, 1, LIKENESS):
        if meant not in name:
            raise AttributeError(f"{owner} has no {name}. Did you mean {meant}?")
