"""The Gymnasium spaces that observations lie in."""

from typing import Any

import numpy as np
from gymnasium import spaces

from game.wars.learning.flat import length_for
from game.wars.rules import terms
from game.wars.rules.state import Board

UNSEEN = -1
_MOST = np.iinfo(np.int32).max


def observation_space(board: Board) -> spaces.Space[Any]:
    def rows(shape: tuple[int, ...], low: list[int], high: list[int]) -> spaces.Box:
        lows, highs = (np.broadcast_to(bound, shape).astype(np.int32) for bound in (low, high))
        return spaces.Box(lows, highs, dtype=np.int32)

    seats, last = len(board.options.seats), [board.arena.width - 2, board.arena.height - 2]
    thing_low, thing_high = [UNSEEN, UNSEEN, 0, 0], [*last, 1, max(last) - 1]
    return spaces.Dict(
        {
            "pose": rows((3,), [1, 1, 0], [*last, 3]),
            "clear": rows((4,), [0], [max(last) - 1]),
            "gauges": rows((2,), [0], [terms.MAX_ROUNDS, terms.MAX_SHIELD]),
            "clock": rows((2,), [1, 0], [_MOST, terms.TURNS_OUT_OF_REACH]),
            "table": rows((seats, 3), [0], [board.options.to, _MOST, _MOST]),
            "ships": rows((seats - 1, 6), [*thing_low, UNSEEN, 0], [*thing_high, 3, 1]),
            "crates": rows((len(board.options.crate_kinds), 4), thing_low, thing_high),
            "gem": rows((4,), thing_low, thing_high),
            "box": rows((4,), [UNSEEN], last * 2),
            "warnings": rows((4,), [0], [1]),
        }
    )


def flat_space(board: Board) -> spaces.Box:
    return spaces.Box(-1, 1, (length_for(len(board.options.seats)),), np.float32)
