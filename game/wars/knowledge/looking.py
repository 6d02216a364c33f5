"""Turns a board into one racer's `Sight`, hiding everything else."""

import numpy as np

from game.common.batch import Array, columns, some
from game.wars.knowledge.sight import BoxReading, Sight
from game.wars.rules import optics
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, RANGE_BITS
from game.wars.rules.state import Board
from game.wars.rules.terms import BEHIND, GEM, RACERS, nowhere_unless


def look(board: Board, seat: int) -> Sight:
    arena, square, pose = board.arena, board.squares[:, seat], board.pose(seat)
    place = arena.places.take(square, axis=1).T
    view = arena.view(pose, board.squares)
    in_view = view & IN_VIEW_BIT != 0
    if some(under_gem := board.squares[:, GEM] == square):
        in_view[:, GEM] |= under_gem
    on_radar = view >= ON_RADAR_BIT
    on_radar[:, GEM] = False
    shown = in_view | on_radar

    def seen_aimed() -> Array:
        eye_in_view = in_view[:, RACERS] & (board.facing != board.facing[:, seat, None])
        aimed: Array = (board.aim > 0) & (on_radar[:, RACERS] | eye_in_view)
        return aimed

    return Sight(
        arena,
        seat,
        turn=board.turn,
        square=square,
        place=place,
        facing=board.facing[:, seat],
        pose=pose,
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
        box=lambda: read_box(board, seat, place),
        warnings=lambda: warnings(board, seat),
        facings=lambda: nowhere_unless(shown[:, RACERS], board.facing),
        seen_aimed=seen_aimed,
    )


def read_box(board: Board, seat: int, place: Array) -> BoxReading:
    readings, horizon = optics.box_readings(), optics.BOX_HORIZON
    width = 2 * horizon + 1
    middle = np.array([board.box_x[:, seat], board.box_y[:, seat]])
    east, south = np.minimum(np.maximum(middle - place.T + horizon, 0), 2 * horizon)
    page = (board.gems[:, seat] * 4 + board.facing[:, seat]).astype(np.int16)
    bounds = readings.take((page * width + east) * width + south, axis=0, mode="clip")
    bounds = np.asfortranarray(bounds)
    return BoxReading(bounds[:, 0] != -optics.NO_BOX, place + bounds[:, :2], place + bounds[:, 2:])


def warnings(board: Board, seat: int) -> Array:
    warned, has_seat = columns(len(board), 4, False, bool), board.ships_targeting(seat)
    if some(has_seat):
        ships, games = has_seat.T.nonzero()
        warned[games, (board.facing[games, ships] + BEHIND - board.facing[games, seat]) & 3] = True
    return warned
