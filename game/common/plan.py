"""A place from above, for the setup and the pause menu to show."""

from typing import NamedTuple

from engine import Colour


class Plan(NamedTuple):
    title: str
    caption: str
    rows: tuple[str, ...]  # of # and .
    colour: Colour
    you: tuple[int, int, int] | None = None  # x, y and quarter turns clockwise from north
    note: str = ""  # says what had to be changed in its level file
    problem: str = ""  # says why the game that is set up cannot be played there
