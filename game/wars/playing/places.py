"""An arena as the menus know it: its plan, and its name among the scores."""

import zlib

import numpy as np

from game.common.contract import Request
from game.common.errors import RefusedError
from game.common.goals import Goal
from game.common.plan import Plan
from game.common.player import Records
from game.wars import arenas, tour
from game.wars.options import Options
from game.wars.playing.race import arena_for
from game.wars.presentation.themes import theme_of
from game.wars.presentation.words import goal
from game.wars.rules.arena import Arena
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.terms import NAME

HALL_IDEA = "A pillar at every corner, and every row clear from end to end."
MAZE_IDEA = "Carved from the seed, with loops and few dead ends."


def plan_for(request: Request[Options], records: Records) -> Plan:
    arena, note = arena_for(request.options, request.seed, request.level)
    if stage := tour.stage_of(request.options):
        return _with_challenge(plan_of(arena, note), stage, records)
    if request.options.day:
        match = request.options.match
        caption = f"{match.rules.title()}: the first to {goal(match)} wins."
        return plan_of(arena, note)._replace(caption=caption)
    try:
        arenas.check_room(arena, len(request.options.match.seats))
    except RefusedError as error:
        return plan_of(arena, note)._replace(problem=f"Too small: {error}.")
    return plan_of(arena, note)


def _with_challenge(plan: Plan, stage: tour.Stage, records: Records) -> Plan:
    options, match, best = stage.options, stage.options.match, records.best(NAME, stage.board)
    names, tempers = racer_names(0, match), temper_names(0, match)
    named = [
        f"{name} the {temper}" if temper and len(names) < 5 else name
        for name, temper in zip(names, tempers, strict=True)
    ]
    mates = "".join(f"With {names[seat]}. " for seat in match.sides[tour.YOU][1:])
    rivals = ", ".join(name for seat, name in enumerate(named) if match.is_rival[tour.YOU, seat])
    caption = (
        f"{match.rules.title()} to {match.to}, on {options.difficulty}. {mates}Against {rivals}."
    )
    goals = map(Goal, stage.conditions, records.progress().stars_of(options.challenge or 0))
    own = f" Your best: {best.summary.rpartition(': ')[2]}." if best else ""
    return plan._replace(caption=caption + own, goals=tuple(goals))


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
