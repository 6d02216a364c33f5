"""Turns a board into one racer's `Sight`, hiding everything else."""

import numpy as np

from game.common.batch import Array, columns, some
from game.wars.knowledge.sight import Sight
from game.wars.rules import optics
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, RANGE_BITS
from game.wars.rules.state import Board
from game.wars.rules.terms import BEHIND, GEM, RACERS, nowhere_unless


def look(board: Board, seat: int) -> Sight:
    arena, square = board.arena, board.squares[:, seat]
    place = np.array([arena.x.take(square), arena.y.take(square)]).T
    view = arena.view(board.pose(seat), board.squares)
    in_view = view & IN_VIEW_BIT != 0
    in_view[:, GEM] |= board.squares[:, GEM] == square
    on_radar = view >= ON_RADAR_BIT
    on_radar[:, GEM] = False
    shown = in_view | on_radar
    eye_in_view = in_view[:, RACERS] & (board.facing != board.facing[:, seat, None])
    box_on_radar, box_first, box_last = read_box(board, seat, place)
    return Sight(
        arena,
        seat,
        turn=board.turn,
        square=square,
        place=place,
        facing=board.facing[:, seat],
        rounds=board.rounds[:, seat],
        shield=board.shield[:, seat],
        aimed=board.aim[:, seat] > 0,
        gems=board.gems,
        kills=board.kills,
        deaths=board.deaths,
        in_view=in_view,
        on_radar=on_radar,
        squares=nowhere_unless(shown, board.squares),
        ranges=view & RANGE_BITS,
        facings=nowhere_unless(shown[:, RACERS], board.facing),
        seen_aimed=(board.aim > 0) & (on_radar[:, RACERS] | eye_in_view),
        box_on_radar=box_on_radar,
        box_first=box_first,
        box_last=box_last,
        warnings=warnings(board, seat),
    )


def read_box(board: Board, seat: int, place: Array) -> tuple[Array, Array, Array]:
    readings, horizon = optics.box_readings(), optics.BOX_HORIZON
    width = 2 * horizon + 1
    middle = np.array([board.box_x[:, seat], board.box_y[:, seat]])
    east, south = np.minimum(np.maximum(middle - place.T + horizon, 0), 2 * horizon)
    page = (board.gems[:, seat] * 4 + board.facing[:, seat]).astype(np.int16)
    bounds = readings.take((page * width + east) * width + south, axis=0, mode="clip")
    bounds = np.asfortranarray(bounds)
    return bounds[:, 0] != -optics.NO_BOX, place + bounds[:, :2], place + bounds[:, 2:]


def warnings(board: Board, seat: int) -> Array:
    warned, has_seat = columns(len(board), 4, False, bool), board.ships_that_have(seat)
    if some(has_seat):
        ships, games = has_seat.T.nonzero()
        warned[games, (board.facing[games, ships] + BEHIND - board.facing[games, seat]) & 3] = True
    return warned
