"""Where things appear: every roll of the rules' dice."""

from collections.abc import Callable
from enum import IntEnum
from itertools import count

import numpy as np

from game.common import dice
from game.common.batch import Array
from game.wars.rules.arena import RANGE_BITS, pose_of
from game.wars.rules.state import Board
from game.wars.rules.terms import GEM, NOWHERE, RACERS

# Rolling a few squares at a time nearly always settles a whole batch in one pass.
_TRIES = np.arange(4)

# Given (n,) indices into the games and (tries, n) candidate squares, says which will do.
Condition = Callable[[Array, Array], Array]


class Purpose(IntEnum):
    OPENING = 0
    RESPAWN = 1
    CRATE = 2
    GEM = 3
    BOX = 4


def dice_for(board: Board, games: Array, purpose: Purpose, which: int) -> Array:
    """A seed for each of these games that serves this turn, purpose and seat or thing alone."""
    return dice.scramble(board.seed[games], board.turn[games] * 128 + (int(purpose) * 16 + which))


def free_square(
    board: Board, games: Array, seeds: Array, condition: Condition | None = None
) -> Array:
    """For each of these games, a random square that holds no racer, crate or gem."""
    chosen = np.full(len(games), NOWHERE, np.int16)
    unsettled = np.arange(len(games))
    for first_try in count(step=len(_TRIES)):
        tries = (first_try + _TRIES)[:, None]
        candidates = dice.roll(seeds[unsettled], tries, sides=board.arena.squares)  # (tries, n)
        taken = board.squares.T.take(games[unsettled], axis=1)  # (things, n)
        will_do = (candidates != taken[:, None]).all(axis=0)
        if condition:
            will_do &= condition(unsettled, candidates)
        chosen[unsettled] = candidates[will_do.argmax(axis=0), np.arange(len(unsettled))]
        unsettled = unsettled[~will_do.any(axis=0)]
        if not len(unsettled):
            break
    return chosen


def respawn_square(board: Board, games: Array, shooter: int, victims: Array) -> Array:
    """A free square, a good walk from where the victim was and in nobody's line of fire."""
    arena = board.arena
    fell_at = board.squares[games, victims]
    squares = board.squares[games, RACERS].T
    # The victim's own line of fire is gone, so the shooter's stands in for it.
    poses = pose_of(squares, board.facing[games].T)
    poses = np.where(squares == fell_at, poses[shooter], poses)

    def is_safe(which: Array, candidates: Array) -> Array:
        far_enough = ~arena.is_near(fell_at[which], candidates)
        ranges = arena.view(poses[:, None, which], candidates.T).T & RANGE_BITS
        safe: Array = far_enough & ~ranges.any(axis=0)
        return safe

    return free_square(board, games, dice_for(board, games, Purpose.RESPAWN, shooter), is_safe)


def place_boxes(board: Board, games: Array, seeds: Array) -> None:
    """Puts every racer's hint box round the gem, which is anywhere in it but the middle."""
    reach = board.tunables.box_reach(board.gems[games]).astype(np.int16)  # (n, seats)
    side = 2 * reach + 1
    middle = side * side // 2
    cell = dice.roll(seeds[:, None], np.arange(len(board.seats)), sides=side * side - 1)
    cell += cell >= middle
    gem = board.squares[games, GEM, None]
    board.box_x[games] = board.arena.x[gem] + reach - cell % side
    board.box_y[games] = board.arena.y[gem] + reach - cell // side
