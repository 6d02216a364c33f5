"""What a player can choose before a game."""

from numbers import Integral

from msgspec import Struct

DIFFICULTIES = ("easy", "normal", "hard")
HALL_SIZES = range(11, 42, 2)
ATTENTIONS = range(1, 1001)


class Options(Struct, frozen=True):
    difficulty: str = "normal"
    hall: int = 21
    attention: int | None = None  # None leaves it to the difficulty
    ships_ignore_gem: bool = False

    def __post_init__(self) -> None:
        if self.difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be easy, normal or hard, not {self.difficulty!r}")
        if self.ships_ignore_gem not in (True, False):
            raise ValueError(
                f"ships_ignore_gem must be True or False, not {self.ships_ignore_gem!r}"
            )
        first, last = HALL_SIZES[0], HALL_SIZES[-1]
        if not is_whole(self.hall, first, last) or self.hall % 2 == 0:
            raise ValueError(
                f"hall must be an odd number from {first} to {last}, not {self.hall!r}"
            )
        first, last = ATTENTIONS[0], ATTENTIONS[-1]
        if self.attention is not None and not is_whole(self.attention, first, last):
            raise ValueError(f"attention must be from {first} to {last}, not {self.attention!r}")

    def __str__(self) -> str:
        attention = f", attention {self.attention}" if self.attention else ""
        practice = ", ships ignoring the gem" if self.ships_ignore_gem else ""
        return f"Hall {self.hall}, {self.difficulty}{attention}{practice}"


def is_whole(value: object, first: float, last: float) -> bool:
    return isinstance(value, Integral) and first <= int(value) <= last
