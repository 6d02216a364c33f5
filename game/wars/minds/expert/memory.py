"""What the expert carries from turn to turn."""

from dataclasses import dataclass

import numpy as np

from game.common import dice
from game.common.batch import Array, Batch, columns
from game.wars.minds.expert.chart import chart_of
from game.wars.minds.roaming import OWN_DICE
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.rivals import tempers
from game.wars.rules.terms import MAX_SHIELD, NOWHERE


@dataclass
class Memory(Batch):
    """Every array is (games,) unless it says otherwise. An unknown square is NOWHERE.

    A mind replaces these arrays and never changes them, so that its memories can share them.
    """

    rng_seed: Array  # the seed of this mind's own dice
    temper: Array

    gems_taken: Array  # by everyone: when the table shows more, the search starts again
    deaths: Array  # (games, seats): as the table last showed them
    quiet_turns: Array  # since anyone scored

    gem: Array
    unsearched: Array  # (games, words): the set of squares where the gem may be
    lookout: Array  # the one of them that it is making for
    crates: Array  # (games, crates)

    shields: Array  # (games, seats): as they were last seen
    foe: Array  # the seat of the rival that it has in mind
    foe_square: Array  # where that was last seen
    foe_facing: Array
    foe_age: Array  # turns since then
    foe_reach: Array  # moves within which it is worth going after

    camper: Array  # the seat of the player that it last saw, if it flanks
    post: Array  # the pose in which it saw that
    post_age: Array  # turns since it first saw it on that square
    expects_camping: Array

    warned_for: Array  # turns on end, counted only if it is late to answer
    targeting_for: Array

    waypoint: Array  # where it roams to when it has nothing better to do
    detour_turns: Array  # for which the waypoint overrides every other goal


def blank_memory(seeds: Array, seat: int, arena: Arena, options: Options) -> Memory:
    games, seats = len(seeds), len(options.seats)
    words = len(chart_of(arena).everywhere) if options.has_gem else 0
    return Memory(
        rng_seed=dice.scramble(seeds, OWN_DICE, seat),
        temper=tempers(seeds, options, seat),
        gems_taken=np.full(games, -1, np.int8),
        deaths=columns(games, seats, 0),
        quiet_turns=np.zeros(games, np.int8),
        gem=np.full(games, NOWHERE, np.int16),
        unsearched=columns(games, words, 0, np.uint64),
        lookout=np.zeros(games, np.int16),
        crates=columns(games, len(options.crate_kinds), NOWHERE, np.int16),
        shields=columns(games, seats, MAX_SHIELD),
        foe=np.zeros(games, np.int8),
        foe_square=np.full(games, NOWHERE, np.int16),
        foe_facing=np.zeros(games, np.int8),
        foe_reach=np.zeros(games, np.int8),
        foe_age=np.zeros(games, np.int8),
        camper=np.zeros(games, np.int8),
        post=np.full(games, NOWHERE, np.int16),
        post_age=np.zeros(games, np.int8),
        expects_camping=np.zeros(games, bool),
        warned_for=np.zeros(games, np.int8),
        targeting_for=np.zeros(games, np.int8),
        waypoint=np.full(games, NOWHERE, np.int16),
        detour_turns=np.zeros(games, np.int8),
    )
