"""Where things appear: every roll of the rules' dice."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from game.common import dice
from game.common.batch import Array
from game.maze.routes import steps_from
from game.wars.rules.arena import RANGE_BITS, pose_of
from game.wars.rules.state import Board
from game.wars.rules.terms import GEM, NOWHERE

# Rolling a few squares at a time nearly always settles a whole batch in one pass. At least half
# of any arena's squares are free, so only a respawn can run out of tries.
_TRIES = np.split(np.arange(512), (4, 16, 64))

# Given (n,) indices into the games and (tries, n) candidate squares, says which will do.
Condition = Callable[[Array, Array], Array]


class Purpose(IntEnum):
    OPENING = 0
    RESPAWN = 1
    CRATE = 2
    GEM = 3
    BOX = 4
    THEFT = 5
    TIE = 6
    GEAR = 7


def dice_for(board: Board, games: Array, purpose: Purpose, which: int) -> Array:
    """A seed for each of these games that serves this turn, purpose and seat or thing alone."""
    return dice.scramble(board.seed[games], board.turn[games] * 128 + (int(purpose) * 16 + which))


def free_square(
    board: Board, games: Array, seeds: Array, condition: Condition | None = None
) -> Array:
    """For each of these games, a random square that holds nothing, or NOWHERE if none was found."""
    chosen = np.full(len(games), NOWHERE, np.int16)
    unsettled = np.arange(len(games))
    for tries in _TRIES:
        # (tries, n)
        candidates = dice.roll(seeds[unsettled], tries[:, None], sides=board.arena.squares)
        taken = board.squares.T.take(games[unsettled], axis=1)  # (things, n)
        will_do = (candidates != taken[:, None]).all(axis=0)
        if condition:
            will_do &= condition(unsettled, candidates)
        chosen[unsettled] = candidates[will_do.argmax(axis=0), np.arange(len(unsettled))]
        unsettled = unsettled[~will_do.any(axis=0)]
        if not len(unsettled):
            return chosen
    chosen[unsettled] = NOWHERE
    return chosen


def respawn_square(board: Board, games: Array, shooter: int, victims: Array) -> Array:
    """A free square that is as safe as any: see `safety`."""
    arena = board.arena
    fell_at = board.squares[games, victims]
    squares = board.squares[games, board.options.racers].T
    # The victim's own line of fire is gone, so the shooter's stands in for it.
    poses = pose_of(squares, board.facing[games].T)
    poses = np.where(squares == fell_at, poses[shooter], poses)
    hides = board.options.rule_set.fights_pay

    def safety(which: Array, candidates: Array) -> Array:
        """1 out of every line of fire, 2 if also a good walk away, 3 if also in no one's row."""
        ranges = arena.view(poses[:, None, which], candidates.T).T & RANGE_BITS
        out_of_fire = ~ranges.any(axis=0)
        is_usual = out_of_fire & ~arena.is_near(fell_at[which], candidates)
        level: Array = out_of_fire.view(np.int8) + is_usual
        if hides:
            in_a_row = arena.share_a_row(poses[:, None, which] >> 2, candidates).any(axis=0)
            level += is_usual & ~in_a_row
        return level

    seeds = dice_for(board, games, Purpose.RESPAWN, shooter)
    chosen = free_square(board, games, seeds, lambda *tried: safety(*tried) == 2 + hides)
    for game in (chosen == NOWHERE).nonzero()[0]:
        free = np.setdiff1d(np.arange(arena.squares), board.squares[games[game]])
        levels = safety(np.array([game]), free[:, None])[:, 0]
        safest = free[levels == levels.max()]
        if levels.max() >= 2:
            chosen[game] = safest[dice.roll(seeds[game, None], 0, sides=len(safest))[0]]
        else:
            steps = steps_from(arena.is_open, [arena.place_of(fell_at[game])])[arena.is_open]
            chosen[game] = safest[steps[safest].argmax()]
    return chosen


def place_boxes(board: Board, games: Array, seeds: Array, whose: Array | bool = True) -> None:
    """Puts hint boxes round the gem, which is anywhere in one but the middle.

    `whose` is an (n, seats) mask, for when only some of them move.
    """
    reach = board.tunables.box_reach(board.box_gems(board.gems[games])).astype(np.int16)
    side = 2 * reach + 1  # (n, seats)
    middle = side * side // 2
    cell = dice.roll(seeds[:, None], np.arange(len(board.options.seats)), sides=side * side - 1)
    cell += cell >= middle
    gem = board.squares[games, GEM, None]
    x, y = board.arena.x[gem] + reach - cell % side, board.arena.y[gem] + reach - cell // side
    board.box_x[games] = np.where(whose, x, board.box_x[games])
    board.box_y[games] = np.where(whose, y, board.box_y[games])
