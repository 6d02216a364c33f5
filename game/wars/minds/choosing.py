"""Which mind takes each seat."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from game.common.batch import Array, Batch
from game.wars.knowledge.sight import Sight
from game.wars.minds.classic import deciding as classic
from game.wars.minds.classic import habits
from game.wars.minds.classic.memory import blank_memory as classic_memory
from game.wars.minds.expert import deciding as expert
from game.wars.minds.expert.chart import chart_of
from game.wars.minds.expert.memory import blank_memory as expert_memory
from game.wars.minds.expert.skill import Skill, pilot_skill, ship_skill
from game.wars.minds.tactics import habits as tactics_habits
from game.wars.minds.tactics import planner
from game.wars.minds.tactics import skill as tactics_skill
from game.wars.minds.tactics.memory import blank_memory as tactics_memory
from game.wars.rules.arena import Arena
from game.wars.rules.options import PLANNER, SCRIPT, Options
from game.wars.rules.terms import FIRST_CHALLENGE, HEAD_START, RIGHT, WAIT


class Mind(NamedTuple):
    decide: Callable[[Sight, Any], tuple[Array, Batch]]  # given its memory, and returns the next
    blank_memory: Callable[[Array, int], Batch]  # given the seeds and its seat
    heeds_players: bool  # whether a player's eye warns it


def mind_for(seat: int, options: Options, arena: Arena) -> Mind:
    if (difficulty := options.difficulty_of(seat)) != options.difficulty:
        options = replace(options, difficulty=difficulty)
    mind = usual_mind(seat, options, arena)
    if options.challenge == FIRST_CHALLENGE and seat in options.ships:
        return mind._replace(decide=partial(after_a_head_start, mind.decide))
    return mind


def after_a_head_start(decide: Any, sight: Sight, memory: Batch) -> tuple[Array, Batch]:
    """Until then it only looks round, so it can neither reach a gem nor hurt anyone."""
    action, memory = decide(sight, memory)
    looks_round = np.where(sight.turn % 3 == 0, RIGHT, WAIT)
    return np.where(sight.turn <= HEAD_START, looks_round, action), memory


def usual_mind(seat: int, options: Options, arena: Arena) -> Mind:
    if options.is_tactics:
        return tactics_mind(seat, options, arena)
    if seat in options.players and options.pilot_name == SCRIPT:
        return Mind(partial(classic.decide, habits=habits.SCRIPT), classic_memory, True)
    if seat in options.players:
        return expert_mind(pilot_skill(options), arena, options)
    heeds_players = options.rule_set.fights_pay or options.difficulty == "master"
    if arena.is_hall and not (heeds_players or options.is_live):
        decide = partial(classic.decide, habits=habits.ship_habits(options))
        return Mind(decide, classic_memory, heeds_players)
    return expert_mind(ship_skill(options), arena, options, heeds_players)


def expert_mind(skill: Skill, arena: Arena, options: Options, heeds_players: bool = True) -> Mind:
    if options.has_gem:
        chart_of(arena).unseen(skill.spots_gem_anywhere)  # now, so that no turn waits for it
    blank_memory = partial(expert_memory, arena=arena, options=options)
    return Mind(partial(expert.decide, skill=skill), blank_memory, heeds_players)


def tactics_mind(seat: int, options: Options, arena: Arena) -> Mind:
    skill = (
        tactics_skill.ship_skill(options, seat) if seat in options.ships else tactics_skill.MASHER
    )
    if options.hides_gem:
        chart_of(arena).unseen(skill.spots_gem_anywhere)
    decide: Any = partial(tactics_habits.decide, skill=skill)
    if seat in options.players and options.pilot_name == PLANNER:
        decide = partial(planner.decide, look=options.look)
    return Mind(decide, partial(tactics_memory, arena=arena, options=options), True)
