"""The bounds of each observation, which follow the options."""

from typing import Any

import numpy as np
from gymnasium import spaces

from game.wars.knowledge import observing
from game.wars.learning.flat import length_for
from game.wars.rules import terms
from game.wars.rules.hulls import CAMPING, GEARS, HULLS, MOST_SHIELD, PARRY_REST
from game.wars.rules.state import Board

UNSEEN = -1
_MOST = np.iinfo(np.int32).max


def observation_space(board: Board) -> spaces.Space[Any]:
    def rows(shape: tuple[int, ...], low: list[int], high: list[int]) -> spaces.Box:
        lows, highs = (np.broadcast_to(bound, shape).astype(np.int32) for bound in (low, high))
        return spaces.Box(lows, highs, dtype=np.int32)

    seats, last = len(board.options.seats), [board.arena.width - 2, board.arena.height - 2]
    thing_low, thing_high = [UNSEEN, UNSEEN, 0, 0], [*last, 1, max(last) - 1]
    options, grid = board.options, board.arena.is_open.shape
    most = [MOST_SHIELD, 1, PARRY_REST, 1, CAMPING, len(HULLS) - 1]
    of_tactics = {
        "state": rows((6,), [UNSEEN], most),
        "states": rows((seats - 1, 6), [UNSEEN], most),
        "gear": rows((1,), [0], [len(GEARS)]),
        "moves": rows((len(options.actions),), [0], [1]),
        "floor": rows(grid, [0], [observing.MINE]),
        "danger": rows(grid, [0], [1]),
    }
    most_gems = options.to + (seats if options.is_tactics else 0)  # one attack may steal several
    return spaces.Dict(
        {
            **(of_tactics if options.is_tactics else {}),
            "pose": rows((3,), [1, 1, 0], [*last, 3]),
            "clear": rows((4,), [0], [max(last) - 1]),
            "gauges": rows((2,), [0], [terms.MAX_ROUNDS, terms.MAX_SHIELD]),
            "clock": rows((2,), [1, 0], [_MOST, terms.TURNS_OUT_OF_REACH]),
            "table": rows((seats, 3), [0], [most_gems, _MOST, _MOST]),
            "ships": rows((seats - 1, 6), [*thing_low, UNSEEN, 0], [*thing_high, 3, 1]),
            "crates": rows((len(board.options.crate_kinds), 4), thing_low, thing_high),
            "gem": rows((4,), thing_low, thing_high),
            "box": rows((4,), [UNSEEN], last * 2),
            "warnings": rows((4,), [0], [1]),
        }
    )


def flat_space(board: Board) -> spaces.Box:
    return spaces.Box(
        -1, 1, (length_for(len(board.options.seats), board.options.is_tactics),), np.float32
    )
