"""Keeping track of the table, the crates and one rival."""

import numpy as np

from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert import searching
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.skill import Skill
from game.wars.minds.expert.stance import PATIENCE, Stance, lives_of, of_seat
from game.wars.rules import terms
from game.wars.rules.terms import nowhere_unless

RECALL = 8  # turns for which it remembers where a rival was


def read_table(memory: Memory, sight: Sight) -> None:
    deaths = sight.deaths.astype(np.int8)
    scored = np.zeros(len(deaths), bool)
    if some(died := deaths != memory.deaths):
        memory.deaths, scored = deaths, died.any(axis=1)
        memory.shields = pick(died, terms.MAX_SHIELD, memory.shields)
        is_lost = died[:, sight.seat] | of_seat(died, memory.foe)
        memory.foe_square = nowhere_unless(~is_lost, memory.foe_square)
    if sight.options.has_gem:
        gems_taken = np.add.reduce(sight.gems, 1, np.int8)
        if some(scored := gems_taken != memory.gems_taken):
            memory.gems_taken = gems_taken
            searching.start_again(memory, sight, scored)
    memory.quiet_turns = (memory.quiet_turns + (memory.quiet_turns < PATIENCE)) * ~scored


def note_crates(memory: Memory, sight: Sight, noticed: Array) -> None:
    crates = nowhere_unless(memory.crates != sight.square[:, None], memory.crates)
    memory.crates = pick(
        noticed[:, sight.options.crates], sight.squares[:, sight.options.crates], crates
    )


def note_rivals(memory: Memory, sight: Sight, skill: Skill, stance: Stance, noticed: Array) -> None:
    """Its foe is the rival in sight that it most wants, or else the last that was."""
    memory.foe_age = memory.foe_age + (memory.foe_age < RECALL)
    is_fresh = (memory.foe_age < RECALL) & (memory.foe_square != sight.square)
    memory.foe_square = nowhere_unless(is_fresh, memory.foe_square)
    if not some(
        noticed := noticed[:, sight.options.racers] & sight.options.is_rival[sight.seat, :-1]
    ):
        return
    memory.shields = pick(sight.in_view[:, sight.options.racers], sight.shields(), memory.shields)
    squares, reach = (
        sight.squares[:, sight.options.racers],
        reach_of_chase(memory, sight, skill, stance),
    )
    distances = sight.arena.moves_to(sight.pose, squares.T).T
    # How much it wants each is packed with the seat, so one maximum finds both.
    wants = (reach + np.int16(256) - distances) << 3 | np.arange(len(squares.T), dtype=np.int16)
    most = (wants * noticed).max(axis=1)
    spotted, foe = most > 0, (most & 7).astype(np.int8)
    memory.foe = pick(spotted, foe, memory.foe)
    memory.foe_square = pick(spotted, of_seat(squares, foe), memory.foe_square)
    memory.foe_facing = pick(spotted, of_seat(sight.facings(), foe), memory.foe_facing)
    memory.foe_reach = pick(spotted, of_seat(reach, foe), memory.foe_reach)
    memory.foe_age = memory.foe_age * ~spotted


def reach_of_chase(memory: Memory, sight: Sight, skill: Skill, stance: Stance) -> Array:
    """(games, seats) int8: within how many moves each rival is worth going after."""
    reach: Array = skill.chase + skill.chase_weak * lives_of(terms.MAX_SHIELD - memory.shields)
    if sight.options.has_gem:
        reach += (sight.gems > 0) * np.int8(skill.chase_gem)
    if sight.seat in sight.options.ships:
        has_grudge = stance.grudges.any(axis=1, keepdims=True)
        reach = (reach + np.int8(skill.obsession) * has_grudge) * (stance.grudges | ~has_grudge)
        reach[:, sight.options.players] += skill.chase_player
        reach *= ~stance.is_shy[:, None]
    return reach
