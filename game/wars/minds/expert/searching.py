"""Finding the gem: striking out every square where it cannot be, and looking at the rest."""

from typing import Protocol

import numpy as np

from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert.chart import as_members, chart_of
from game.wars.rules.terms import GEM, NOWHERE


class Searcher(Protocol):
    gem: Array
    unsearched: Array  # (games, words): the set of squares where the gem may be
    lookout: Array  # the one of them that it is making for


def start_again(memory: Searcher, sight: Sight, restarts: Array) -> None:
    unsearched = memory.unsearched.T.copy()
    unsearched[:, restarts.nonzero()[0]] = chart_of(sight.arena).everywhere
    memory.unsearched, memory.gem = unsearched.T, pick(restarts, NOWHERE, memory.gem)


def strike_out(memory: Searcher, sight: Sight, spots_anywhere: bool, attentive: Array) -> None:
    """The gem is in the hint box, so it is nowhere in a wedge that shows none of that."""
    if some(spotted := sight.in_view[:, GEM]):
        gem = sight.squares[:, GEM]
        if not spots_anywhere:
            spotted = (sight.ranges[:, GEM] > 0) | (gem == sight.square)
        memory.gem = pick(spotted, gem, memory.gem)
    if not some(searching := memory.gem == NOWHERE):
        return
    chart, entry = chart_of(sight.arena), sight.pose
    if some(attentive := attentive & searching):
        box = sight.box()
        entry = entry + (attentive & ~box.on_radar) * np.int16(4 * sight.arena.squares)
    unsearched = memory.unsearched.T & chart.unseen(spots_anywhere).take(entry, 1)
    if some(attentive) and len(games := (attentive & box.on_radar).nonzero()[0]):
        inside = chart.within(box.first.T.take(games, 1), box.last.T.take(games, 1))
        for words, kept in zip(unsearched, inside, strict=True):
            words[games] &= kept
    memory.unsearched = unsearched.T


def next_lookout(memory: Searcher, sight: Sight, wanted: Array) -> Array:
    """Keeps to one unsearched square until it is struck out, and then takes the nearest."""
    unsearched, games = memory.unsearched.T, wanted.nonzero()[0]
    lookout = memory.lookout[games]
    word = unsearched.take((lookout >> 6).astype(int) * len(wanted) + games)
    if len(games := games[(word >> (lookout & 63).astype(np.uint64)) & 1 == 0]):
        costs = sight.arena.moves.take(sight.pose[games], axis=0)
        costs |= as_members(unsearched.take(games, 1), sight.arena.squares) - 1
        memory.lookout = memory.lookout.copy()
        # As `argmin`, which takes several times as long over short rows of bytes.
        memory.lookout[games] = (costs == costs.min(axis=1, keepdims=True)).argmax(axis=1)
    return memory.lookout
