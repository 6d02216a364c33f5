"""Catches a misspelt property, on objects that also take attributes of a program's own."""

from difflib import SequenceMatcher
from functools import lru_cache

LIKENESS = 0.88  # "pich" is this near to "pitch", and "healing" is not to "heading"


@lru_cache(maxsize=256)
def check_spelling(owner: str, name: str, properties: tuple[str, ...]) -> None:
    """A longer name that holds a property's, such as `positions`, is the program's own."""
    for meant in properties:
        if meant not in name and _is_slip(name.lower(), meant):
            raise AttributeError(f"{owner} has no {name}. Did you mean {meant}?")


def _is_slip(name: str, meant: str) -> bool:
    """It is nearly the same, or has two neighbouring letters swapped."""
    swaps = (meant[:n] + meant[n + 1] + meant[n] + meant[n + 2 :] for n in range(len(meant) - 1))
    return name in swaps or SequenceMatcher(None, name, meant).ratio() >= LIKENESS
