"""What a mind carries from turn to turn in tactics, and how it keeps that up to date."""

from dataclasses import dataclass

import numpy as np

from game.common import dice
from game.common.batch import Array, Batch, columns, pick, remainder, some
from game.wars.knowledge.sight import TacticsSight
from game.wars.minds.expert import searching
from game.wars.minds.expert.chart import chart_of
from game.wars.minds.roaming import OWN_DICE
from game.wars.minds.tactics.skill import Skill
from game.wars.rules.arena import Arena, pose_of
from game.wars.rules.options import Options
from game.wars.rules.terms import GEM, NOWHERE, YOU, nowhere_unless

RECALL = 12  # turns for which it remembers where a rival was


@dataclass
class Memory(Batch):
    """Every array is (games,) unless it says otherwise. An unknown square is NOWHERE.

    A mind replaces these arrays and never changes them, so that its memories can share them.
    """

    rng_seed: Array  # the seed of this mind's own dice
    poses: Array  # (games, seats): where each racer was last known to be, or NOWHERE
    ages: Array  # (games, seats): turns since then
    settled_for: Array  # (games, seats): turns for which it had been on that square
    deaths: Array  # (games, seats): as the table last showed them

    gems_taken: Array  # by everyone: when the table shows more, the search starts again
    gem: Array
    unsearched: Array  # (games, words): the set of squares where the gem may be
    lookout: Array  # the one of them that it is making for

    waypoint: Array  # where it roams to when it has nothing better to do
    detour_turns: Array  # for which the waypoint overrides every other goal


def blank_memory(
    seeds: Array, seat: int, arena: Arena, options: Options, searches: bool = True
) -> Memory:
    games, seats = len(seeds), len(options.seats)
    words = len(chart_of(arena).everywhere) if options.hides_gem and searches else 0
    return Memory(
        rng_seed=dice.scramble(seeds, OWN_DICE, seat),
        poses=columns(games, seats, NOWHERE, np.int16),
        ages=columns(games, seats, 0),
        settled_for=columns(games, seats, 0),
        deaths=columns(games, seats, 0),
        gems_taken=np.full(games, -1, np.int8),
        gem=np.full(games, NOWHERE, np.int16),
        unsearched=columns(games, words, 0, np.uint64),
        lookout=np.zeros(games, np.int16),
        waypoint=np.full(games, NOWHERE, np.int16),
        detour_turns=np.zeros(games, np.int8),
    )


def updated(before: Memory, sight: TacticsSight, skill: Skill) -> Memory:
    memory = before.shallow_copy()
    note_racers(memory, sight)
    if sight.options.rule_set.is_stage and sight.seat == YOU:
        memory.gem = sight.squares[:, GEM]
    elif sight.options.hides_gem and skill.seeks_gem:
        gems_taken = np.add.reduce(sight.gems, 1, np.int8)
        if some(is_new := gems_taken != memory.gems_taken):
            memory.gems_taken = gems_taken
            searching.start_again(memory, sight, is_new)
        attentive = remainder(sight.turn, skill.attention) == 0
        searching.strike_out(memory, sight, skill.spots_gem_anywhere, attentive)
    return memory


def note_racers(memory: Memory, sight: TacticsSight) -> None:
    """It forgets one that has been destroyed, or is no longer where it would be sensed."""
    squares, deaths = sight.squares[:, sight.options.racers], sight.deaths.astype(np.int8)
    is_known = squares != NOWHERE
    is_far = sight.arena.apart(sight.square, (memory.poses >> 2).T).T > 1
    is_kept = (deaths == memory.deaths) & (memory.ages < RECALL) & is_far
    kept = nowhere_unless(is_kept, memory.poses)
    memory.poses = pick(is_known, pose_of(squares, sight.facings()), kept)
    memory.ages = (memory.ages + is_kept) * ~is_known
    memory.settled_for = pick(is_known, sight.stances().still_for, memory.settled_for * is_kept)
    memory.deaths = deaths
