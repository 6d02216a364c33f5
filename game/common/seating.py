"""Seats that people take by pressing a button."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

COMPUTER, UNUSED = "computer", "unused"  # what a seat holds when it is not a person's device
HALVES = ("wasd", "arrows")  # of the keyboard, from the left
DEVICES = {"wasd": "WASD", "arrows": "Arrows", **{f"pad{n}": f"Pad {n}" for n in range(1, 9)}}


def pad_of(device: str) -> int:
    """Its number, or 0 if it is no pad."""
    return int(device[3:]) if device.startswith("pad") else 0


class Seating(NamedTuple):
    keys: tuple[str, ...]  # of the choices that give each seat its device
    fewest: int = 1  # seats that must be filled

    def opened_by(self, device: str, chosen: Mapping[str, object]) -> dict[str, str]:
        """Gives the first seat to the device that opened the page, and frees people's others."""
        freed = {key: COMPUTER if chosen[key] == COMPUTER else UNUSED for key in self.keys}
        return freed | {self.keys[0]: device}

    def free_seat(self, chosen: Mapping[str, object]) -> str | None:
        is_empty = all(chosen[seat] == UNUSED for seat in self.keys)
        return next((s for s in self.keys[0 if is_empty else 1 :] if chosen[s] == UNUSED), None)

    def problem(self, chosen: Mapping[str, object]) -> str:
        """Says why these seats cannot play, or returns "" if they can."""
        filled = sum(chosen[seat] != UNUSED for seat in self.keys)
        if not filled:
            return f"Nobody is playing: give {' or '.join(self.keys)} a control"
        if filled < self.fewest:
            return "A friend must press a button on another pad, or in a free half of the keyboard"
        for first, second in combinations(self.keys, 2):
            if chosen[first] == chosen[second] not in (COMPUTER, UNUSED):
                clash = f"{first.title()} and {second} cannot both use {chosen[first]}"
                return f"{clash}: give one of them another control"
        return ""
