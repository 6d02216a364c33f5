"""Seats that people take by pressing a button."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from game.common.replay import Data

COMPUTER, UNUSED = "computer", "unused"  # what a seat holds when it is not a person's device
DEVICE_NAMES = {"arrows": "Arrows", "wasd": "WASD", **{f"pad{n}": f"Pad {n}" for n in range(1, 9)}}


class Seat(NamedTuple):
    key: str  # of the choice that gives it its device
    name: str
    colour: int  # as 0xRRGGBB
    team_key: str = ""  # of the choice that gives it its team, if it has one


@dataclass(frozen=True)
class Lobby:
    seats: tuple[Seat, ...]
    fewest: int = 1  # seats that must be filled
    options_from: Callable[[Data], Data] = dict  # given all that is chosen
    has_modes: bool = False  # for two seats: it opens with a row for each way to fill the second

    @property
    def keys(self) -> list[str]:
        return [seat.key for seat in self.seats]

    def seating(self, chosen: Mapping[str, object], opener: str) -> Data:
        """Gives the first seat to the device that opened the lobby, and frees people's others."""
        first, *others = self.keys
        return {first: opener} | {s: COMPUTER if chosen[s] == COMPUTER else UNUSED for s in others}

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
