"""Drives the shortest route: it slows for corners, and waits for doors."""

import math
from functools import lru_cache
from itertools import islice

from game.common import angles
from game.hover.collisions import contact
from game.hover.course import Course
from game.hover.rules import Rules
from game.hover.state import FULL, Command, Point, State
from game.maze.grid import Square

CRUISE, CORNER = 0.95, 0.3  # widths a second
BRAKING = 0.9  # in widths a second, each second
CUTS_IN = 0.3  # from the middle of a cell, where it starts for the next
DOOR_TICKS = (10, 50, 90)  # from now, at each of which a doorway must be clear


def command_for(rules: Rules, state: State) -> Command:
    east, south = _wanted_velocity(rules, state)
    short_east, short_south = east - state.east, south - state.south
    facing = angles.radians(state.heading)
    along = short_east * math.sin(facing) - short_south * math.cos(facing)
    # Pointing into the drift is the only way to cancel it.
    speed = math.hypot(east, south) or 1
    aside = (short_south * east - short_east * south) / speed
    aim = angles.bearing(east, south) + math.atan(2.5 * aside) / math.tau * angles.FULL_TURN
    turn = angles.turn_between(state.heading, aim) / 2500
    return Command(_pushed(6 * along) or int(not state.clock), _pushed(turn))


def _wanted_velocity(rules: Rules, state: State) -> Point:
    cells = _next_cells(rules.course, (int(state.x), int(state.y)))
    here, *ahead = [(x + 0.5 - state.x, y + 0.5 - state.y) for x, y in cells]
    if not ahead:
        return _toward(here, CRUISE)
    way = round(ahead[0][0] - here[0]), round(ahead[0][1] - here[1])
    off_line, past = here[0] * way[1] - here[1] * way[0], -(here[0] * way[0] + here[1] * way[1])
    if abs(off_line) > CUTS_IN:
        return _toward(here, _approach(abs(off_line) - CUTS_IN))
    doorway = state.x + (here[0] + ahead[0][0]) / 2, state.y + (here[1] + ahead[0][1]) / 2
    if past < 0.2 and _is_barred(rules, state, doorway):
        return _toward(ahead[0], 0.01)
    goes_on = len(ahead) == 1 or math.dist(here, ahead[1]) > 1.9
    may_stop = len(ahead) > 1 and rules.obstacles.moving_around(state.x, state.y, 0)
    speed = CRUISE if goes_on and not may_stop else _approach(1 - past - CUTS_IN)
    return _toward((here[0] + way[0] * (past + 0.6), here[1] + way[1] * (past + 0.6)), speed)


@lru_cache(maxsize=1)
def _next_cells(course: Course, cell: Square) -> list[Square]:
    return list(islice(course.route(cell), 3))


def _is_barred(rules: Rules, state: State, doorway: Point) -> bool:
    boxes = (rules.obstacles.moving_around(*doorway, state.clock + ticks) for ticks in DOOR_TICKS)
    return any(contact(box, *doorway, 0.3) for moment in boxes for box in moment)


def _approach(distance: float) -> float:
    return min(math.sqrt(CORNER**2 + 2 * BRAKING * max(distance, 0)), CRUISE)


def _toward(offset: Point, speed: float) -> Point:
    length = math.hypot(*offset) or 1
    return offset[0] / length * speed, offset[1] / length * speed


def _pushed(share: float) -> int:
    return round(min(max(share, -1), 1) * FULL)
