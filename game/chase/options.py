"""What players can choose before a round."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.common.seating import Seating
from game.common.series import Series

NAME = "chase"
SIZES = {"small": (31, 19), "medium": (55, 33), "large": (79, 47)}
LARGEST_SIDE = 129
TO_WIN = 10
SEAT_NAMES = ("Red", "Blue", "Cat")
SEAT_COLOURS = (0xF0433A, 0x2F8CFF)
SEATING = Seating(("red", "blue"))
SERIES = Series(SEAT_NAMES, TO_WIN)

Speed = Annotated[int, Meta(ge=1, le=5)]
Device = Literal["pad1", "pad2", "mouse", "arrows", "wasd", "computer", "unused"]


class Options(Struct, frozen=True):
    maze: Literal["regular", "grid", "invisible", "hidden"] = "regular"
    cat: Literal["none", "cat", "paranoia"] = "cat"
    cat_speed: Speed = 2
    player_speed: Speed = 3
    red: Device = "arrows"
    blue: Device = "unused"
    sound: bool = True
    maze_size: Literal["small", "medium", "large"] = "medium"
    from_file: bool = False
    skill: Literal["easy", "normal", "hard"] = "normal"  # of a seat that the computer has

    @property
    def devices(self) -> tuple[Device, Device]:
        return self.red, self.blue

    @property
    def people(self) -> list[int]:
        """The seats that people play."""
        return [seat for seat in (0, 1) if self.devices[seat] not in ("computer", "unused")]

    @property
    def contestants(self) -> list[int]:
        """Red is seat 0, blue 1 and the cat 2."""
        plays = (self.red != "unused", self.blue != "unused", self.cat != "none")
        return [seat for seat in range(3) if plays[seat]]
