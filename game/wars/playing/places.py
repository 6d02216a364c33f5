"""An arena as the menus know it: its plan, and its name among the scores."""

import zlib

import numpy as np

from game.common.contract import Request
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.wars import arenas
from game.wars.options import Options
from game.wars.playing.race import arena_for
from game.wars.presentation.themes import theme_of
from game.wars.rules.arena import Arena

HALL_IDEA = "A pillar at every corner, and every row clear from end to end."
MAZE_IDEA = "Carved from the seed, with loops and few dead ends."


def plan_for(request: Request[Options]) -> Plan:
    arena, note = arena_for(request.options, request.seed, request.level)
    try:
        arenas.check_room(arena, len(request.options.match.seats))
    except RefusedError as error:
        return plan_of(arena, note)._replace(problem=f"Too small: {error}.")
    return plan_of(arena, note)


def plan_of(arena: Arena, note: str) -> Plan:
    ideas = {"hall": HALL_IDEA, "maze": MAZE_IDEA} | arenas.BUNDLED
    caption = ideas.get(arenas.name_of(arena), "")
    return Plan(arena.title, caption, arena.rows(), theme_of(arena).edge, note=note)


def is_carved(arena: Arena, options: Options, seed: int) -> bool:
    """A level file takes the place of whichever arena the options name."""
    return options.arena == arenas.MAZE and _is_as_named(arena, options, seed)


def place_name(arena: Arena, options: Options, seed: int) -> str:
    """Level files with the same title are told apart by their walls."""
    if _is_as_named(arena, options, seed):
        return arena.title
    return f"{arena.title} ({zlib.crc32('/'.join(arena.rows()).encode()):08x})"


def _is_as_named(arena: Arena, options: Options, seed: int) -> bool:
    return np.array_equal(arena.is_open, arena_for(options, seed)[0].is_open)
