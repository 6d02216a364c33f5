"""A place from above, for the setup and the pause menu to show."""

from typing import NamedTuple

from engine import Colour
from game.common.goals import Goal


class Plan(NamedTuple):
    title: str
    caption: str
    rows: tuple[str, ...]  # of # and ., or none where the place is a secret
    colour: Colour
    you: tuple[int, int, int] | None = None  # x, y and quarter turns clockwise from north
    note: str = ""  # says what had to be changed in its level file
    problem: str = ""  # says why the game that is set up cannot be played there
    goals: tuple[Goal, ...] = ()
    spots: tuple[tuple[int, int, Colour], ...] = ()  # x, y and colour of what stands on its floor
