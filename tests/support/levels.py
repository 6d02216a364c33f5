"""Levels drawn as text."""

from game.maze.choosing import Chosen, Options
from game.maze.reading import parse_level


def level_of(drawing):
    return parse_level(drawing.encode()).level


def chosen_from(drawing):
    return Chosen(level_of(f"Test\n{drawing}"), Options(from_file=True))


def letters_of(level):
    rows = [bytearray(row) for row in level.rows]
    for (x, y), letter in ((level.start, "s"), (level.goals[0], "f")):
        rows[y][x] = ord(letter)
    return "\n".join(row.decode() for row in rows) + "\n"
