"""How the expert stands at the start of a move: what all of its habits ask about."""

from typing import NamedTuple

import numpy as np

from game.common.batch import Array, pick, remainder
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.skill import Skill
from game.wars.rules import terms
from game.wars.rules.rivals import AVENGER, HUNTER, NO_TEMPER, RUNNER

PATIENCE = 50  # turns in which nobody scores, after which every temper goes looking
RECKLESS = 6  # spells in every 16 after that. Two careful racers could otherwise circle for ever


class Stance(NamedTuple):
    """Every array is (games,) unless it says otherwise."""

    beat: Array  # counts turns from a start of its own, so that no two minds keep time
    to_reach: Array  # turns until the gem is in reach, or 0 and then -1 while it is
    ahead: Array  # the square that a step would lead to, or its own if that way is solid
    lives: Array  # the hits that would destroy it
    is_armed: Array
    is_calm: Array  # someone has scored lately, so it can afford to wait
    is_shy: Array  # it is a runner, and calm
    is_bold: Array  # it will start a fight
    is_wary: Array  # it heeds lines of fire
    is_reckless: Array  # nobody has scored for long, so for a spell it drops all caution
    grudges: Array  # (games, seats): whom it is after, if it is a calm hunter or avenger


def stance_of(memory: Memory, sight: Sight, skill: Skill) -> Stance:
    beat = sight.turn.astype(np.int8) + memory.rng_seed.astype(np.int8)
    is_armed = (sight.rounds > 0) & skill.fires
    is_calm = memory.quiet_turns < PATIENCE
    is_shy = is_calm & (memory.temper == RUNNER)
    # Seven steps through all 16 values. Nerve changes more slowly, to last for some of a fight.
    has_nerve = (beat >> 2) * 7 & 15 < skill.nerve
    is_reckless = ~is_calm & ((beat >> 3) * 7 & 15 < RECKLESS)
    return Stance(
        beat,
        to_reach=terms.TURNS_OUT_OF_REACH - remainder(sight.turn, terms.BOB_TURNS).astype(np.int8),
        ahead=sight.arena.next_square.take(sight.pose),
        lives=lives_of(sight.shield),
        is_armed=is_armed,
        is_calm=is_calm,
        is_shy=is_shy,
        is_bold=is_armed & ~is_shy & (has_nerve | ~is_calm),
        is_wary=(beat * 7 & 15 < skill.dodging) & ~is_reckless,
        is_reckless=is_reckless,
        grudges=grudges_of(pick(~is_calm, NO_TEMPER, memory.temper), sight),
    )


def grudges_of(temper: Array, sight: Sight) -> Array:
    scores = (sight.gems if sight.options.has_gem else sight.kills).astype(np.int8)
    scores *= sight.options.is_rival[sight.seat, :-1]
    is_leader = (scores == scores.max(axis=1, keepdims=True)) & (scores > 0)
    is_attacker = (np.arange(len(scores.T), dtype=np.int8)[:, None] == sight.hit_by).T
    grudges: Array = (temper == HUNTER)[:, None] & is_leader | (temper == AVENGER)[
        :, None
    ] & is_attacker
    return grudges


def lives_of(shield: Array) -> Array:
    lives: Array = shield >> 1  # a hit costs two
    return lives


def is_player(sight: Sight, seats: Array) -> Array:
    found = np.zeros(len(seats), bool)
    for player in sight.options.players:
        found |= seats == player
    return found


def of_seat(values: Array, seats: Array) -> Array:
    """One of (games, seats) values for each game. For NOBODY it means nothing."""
    if len(seats) == 1:
        return values[:, seats[0]]
    is_seat = np.arange(len(values.T), dtype=np.int8)[:, None] == seats
    chosen: Array = np.add.reduce(values.T * is_seat, 0, values.dtype)
    return chosen
