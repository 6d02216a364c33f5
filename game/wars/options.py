"""What a player can choose before a game."""

from dataclasses import dataclass

DIFFICULTIES = ("easy", "normal", "hard")
HALL_SIZES = range(11, 42, 2)
ATTENTIONS = range(1, 1001)


@dataclass(frozen=True)
class Options:
    difficulty: str = "normal"
    hall: int = 21
    attention: int | None = None  # None leaves it to the difficulty
    ships_ignore_gem: bool = False

    def __post_init__(self) -> None:
        if self.difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be easy, normal or hard, not {self.difficulty!r}")
        if self.hall not in HALL_SIZES:
            first, last = HALL_SIZES[0], HALL_SIZES[-1]
            raise ValueError(f"hall must be an odd number from {first} to {last}, not {self.hall}")
        if self.attention is not None and self.attention not in ATTENTIONS:
            first, last = ATTENTIONS[0], ATTENTIONS[-1]
            raise ValueError(f"attention must be from {first} to {last}, not {self.attention}")
