"""Walks the shortest route, looking where it is going."""

import math
from itertools import islice

from game.common import angles
from game.labyrinth.rules import Rules
from game.labyrinth.state import FULL_STRIDE, UNIT, Buttons, Command, State
from game.maze.grid import CRATE
from game.maze.routes import route

FASTEST_TURN = 620  # in a tick
JUMPS_FROM = 1.15  # squares from a crate's middle


def command_for(rules: Rules, state: State) -> Command:
    level = rules.level
    _, *ahead = islice(route(level, state.square), 3)
    if not ahead:
        return Command(heading=state.heading)
    offsets = [(x + 0.5 - state.x / UNIT, y + 0.5 - state.y / UNIT) for x, y in ahead]
    (east, south), (far_east, far_south) = offsets[0], offsets[-1]
    turn = angles.turn_between(state.heading, angles.bearing(east + far_east, south + far_south))
    heading = round(state.heading + min(max(turn / 9, -FASTEST_TURN), FASTEST_TURN))
    aside = angles.radians(angles.bearing(east, south) - heading)
    climbs = level.at(*ahead[0]) == CRATE and not state.feet
    return Command(
        round(FULL_STRIDE * math.cos(aside)),
        round(FULL_STRIDE * math.sin(aside)),
        heading % angles.FULL_TURN,
        0,
        Buttons.JUMP.value if climbs and math.hypot(east, south) < JUMPS_FROM else 0,
    )
