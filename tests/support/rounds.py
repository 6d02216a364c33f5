"""Rounds of Cat and Mouse on mazes drawn as text."""

import msgspec

from game.chase.mazes import Maze
from game.chase.options import Options
from game.chase.rules import Rules
from game.chase.run import ChaseRun
from game.chase.state import CAT, Tunables
from game.common.player import Player
from game.maze.grid import Level

SCENTS = {"1": 1, "2": 2, "3": 3}


def places_in(drawing):
    rows = drawing.split()
    return {letter: (x, y) for y, row in enumerate(rows) for x, letter in enumerate(row)}


def maze_from(drawing):
    """# is wall, R and B the mice, and E the exit."""
    at = places_in(drawing)
    rows = tuple(bytes(b"ox"[letter == "#"] for letter in row) for row in drawing.split())
    return Maze(Level(rows, at["R"], (at["E"],), "Drawn"), (at["R"], at.get("B", at["R"])))


def options_for(drawing, **options):
    usual = Options(blue="wasd" if "B" in drawing else "unused", from_file=True)
    return msgspec.structs.replace(usual, **options)


def round_from(drawing, seed=0, **options):
    """Also: C is the cat, < where it came from, 1 to 3 a scent, and v a square it has visited."""
    rules = Rules(maze_from(drawing), options_for(drawing, **options), Tunables(), seed)
    state, at, letters = rules.opening, places_in(drawing), "".join(drawing.split())
    square = at.get("C", at["E"])
    cat = state.runners[CAT]._replace(square=square, came_from=at.get("<", square))
    return rules, state._replace(
        runners=(*state.runners[:CAT], cat),
        scent=bytes(SCENTS.get(letter, 0) for letter in letters),
        visits=bytes(letter == "v" for letter in letters),
    )


def screen_from(drawing, **options):
    options = options_for(drawing, **({"cat": "none"} | options))
    return ChaseRun(lambda _: maze_from(drawing), options, 0, (0, 0, 0), Player())
