"""What each level is built of."""

from typing import NamedTuple

from engine import Colour
from game.maze.grid import Level

Rgb = tuple[float, float, float]


class Look(NamedTuple):
    stones: tuple[Rgb, Rgb]  # that each stone is somewhere between
    mortar: Rgb
    growth: Rgb  # at a wall's foot
    courses: tuple[int, int]  # of a wall: rows, and stones in each. With none, it is rubble
    flags: int  # across the floor's picture. With none, it is cobbled
    firelight: Colour


DUNGEON = Look(
    ((0.66, 0.58, 0.47), (0.5, 0.51, 0.53)),
    (0.27, 0.24, 0.21),
    (0.27, 0.37, 0.15),
    (7, 6),
    0,
    Colour(3.0, 1.75, 0.8),
)
BRICK = Look(
    ((0.72, 0.34, 0.24), (0.52, 0.26, 0.24)),
    (0.56, 0.53, 0.48),
    (0.2, 0.17, 0.15),
    (18, 10),
    5,
    Colour(3.0, 2.1, 1.25),
)
MARBLE = Look(
    ((0.84, 0.84, 0.82), (0.66, 0.73, 0.82)),
    (0.3, 0.33, 0.4),
    (0.36, 0.48, 0.5),
    (3, 3),
    4,
    Colour(2.1, 1.85, 1.55),
)
RUBBLE = Look(
    ((0.36, 0.5, 0.46), (0.3, 0.38, 0.52)),
    (0.1, 0.14, 0.14),
    (0.2, 0.46, 0.16),
    (0, 0),
    0,
    Colour(2.9, 2.5, 1.7),
)
BY_TITLE = {
    **dict.fromkeys(("the storeroom", "the cellars"), BRICK),
    **dict.fromkeys(("behind bars", "the gaol"), RUBBLE),
    **dict.fromkeys(("the cloister", "five halls"), MARBLE),
}


def look_of(level: Level) -> Look:
    return BY_TITLE.get((level.title or "").lower(), DUNGEON)
