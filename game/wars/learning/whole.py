"""The whole board, with nothing hidden, as a row of numbers from 0 to 1: PettingZoo's `state`."""

import numpy as np

from game.common.batch import Array
from game.wars.rules import hulls, terms
from game.wars.rules.state import Board
from game.wars.rules.tactics.state import TacticsBoard


def whole_board(board: Board) -> Array:
    """(games, numbers) float32. Each part has a column for each seat or thing."""
    arena, options = board.arena, board.options

    def places(squares: Array) -> list[Array]:
        is_there = squares != terms.NOWHERE
        x, y = arena.places[:, squares] * is_there
        return [is_there, x / arena.width, y / arena.height]

    turn = board.turn[:, None]
    parts = [
        *places(board.squares),
        *(board.facing == facing for facing in range(4)),
        board.shield / options.full_shields,
        board.rounds / terms.MAX_ROUNDS,
        board.aim > 0,
        options.scores(board.gems, board.kills) / options.to,
        board.box_x / arena.width,
        board.box_y / arena.height,
        turn % terms.BOB_TURNS / terms.BOB_TURNS,
    ]
    if isinstance(board, TacticsBoard):
        parts += [
            board.has_fired,
            board.parry_in / hulls.PARRY_REST,
            board.parry_up,
            board.still_for / hulls.CAMPING,
            *(board.gear == gear for gear in range(1, len(hulls.GEARS) + 1)),
            *places(board.mines),
            *places(np.where(board.aim > 0, board.shelling, terms.NOWHERE)),
            turn % hulls.VENT_PERIOD / hulls.VENT_PERIOD,
            turn / (2 * hulls.EDGE_FROM),
            _drums(board),
        ]
    return np.hstack(parts, dtype=np.float32).clip(0, 1)


def _drums(board: TacticsBoard) -> Array:
    """A map, since each seed's room has its own number of them."""
    drums = np.zeros((len(board), *board.arena.is_open.shape), bool)
    games, which = (board.drums != terms.NOWHERE).nonzero()
    x, y = board.arena.places[:, board.drums[games, which]]
    drums[games, y, x] = True
    return drums.reshape(len(board), -1)
