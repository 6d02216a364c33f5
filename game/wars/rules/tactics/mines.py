"""What sets a mine off. Ships ask this too, so it needs no board."""

import numpy as np

from game.common.batch import Array
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import MINES_EACH, Trait
from game.wars.rules.options import Options
from game.wars.rules.terms import NOWHERE


def trips(arena: Arena, options: Options, seat: int, squares: Array, mines: Array) -> Array:
    """(mines, ...): anyone trips a mine on its square, and its layer's rivals beside it too."""
    reach = np.repeat(options.is_rival[seat, list(options.players)], MINES_EACH)
    steps = sum(abs(axis.take(squares) - axis.take(mines)) for axis in arena.places)
    is_tripped: Array = (np.transpose(steps) <= reach).T & (mines != NOWHERE)
    is_tripped &= Trait.MINELAYER not in options.seat_hulls[seat].traits
    return is_tripped
