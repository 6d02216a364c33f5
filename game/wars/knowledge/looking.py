"""Turns a board into one racer's `Sight`, hiding everything else."""

import numpy as np

from game.common.batch import Array, columns, some
from game.wars.knowledge.sight import BoxReading, Sight
from game.wars.rules import optics
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, RANGE_BITS
from game.wars.rules.state import Board, target_among
from game.wars.rules.terms import BEHIND, GEM, NOBODY, nowhere_unless


def look(board: Board, seat: int, heeds_players: bool = True) -> Sight:
    """If it does not heed players, it gets no warning from their eyes."""
    arena, square, pose = board.arena, board.squares[:, seat], board.pose(seat)
    racers = board.options.racers
    place = arena.places.take(square, axis=1).T
    view = arena.view(pose, board.squares)
    if not board.options.has_gem:
        view[:, GEM] = 0
    in_view = view & IN_VIEW_BIT != 0
    if some(under_gem := board.squares[:, GEM] == square):
        in_view[:, GEM] |= under_gem
    on_radar = view >= ON_RADAR_BIT
    on_radar[:, GEM] = False
    shown, ranges = in_view | on_radar, view & RANGE_BITS

    def seen_aimed() -> Array:
        eye_in_view = in_view[:, racers] & (board.facing != board.facing[:, seat, None])
        aimed: Array = (board.aim > 0) & (on_radar[:, racers] | eye_in_view)
        return aimed

    return Sight(
        arena,
        board.options,
        seat,
        turn=board.turn,
        square=square,
        place=place,
        facing=board.facing[:, seat],
        pose=pose,
        rounds=board.rounds[:, seat],
        shield=board.shield[:, seat],
        aimed=board.is_ready(seat),
        hit_by=board.hit_by[:, seat],
        gems=board.gems,
        kills=board.kills,
        deaths=board.deaths,
        in_view=in_view,
        on_radar=on_radar,
        squares=nowhere_unless(shown, board.squares),
        ranges=ranges,
        box=lambda: read_box(board, seat, place),
        target=lambda: target_among(ranges[:, racers], board.options, seat),
        threats=lambda: threats(board, seat, heeds_players),
        shields=lambda: nowhere_unless(in_view[:, racers], board.shield),
        facings=lambda: nowhere_unless(shown[:, racers], board.facing),
        seen_aimed=seen_aimed,
    )


def read_box(board: Board, seat: int, place: Array) -> BoxReading:
    readings, horizon = optics.box_readings(), optics.BOX_HORIZON
    width = 2 * horizon + 1
    middle = np.array([board.box_x[:, seat], board.box_y[:, seat]])
    east, south = np.minimum(np.maximum(middle - place.T + horizon, 0), 2 * horizon)
    page = (board.box_gems(board.gems[:, seat]) * 4 + board.facing[:, seat]).astype(np.int16)
    bounds = readings.take((page * width + east) * width + south, axis=0, mode="clip")
    bounds = np.asfortranarray(bounds)
    return BoxReading(bounds[:, 0] != -optics.NO_BOX, place + bounds[:, :2], place + bounds[:, 2:])


def threats(board: Board, seat: int, by_players: bool) -> Array:
    by_bearing, has_seat = columns(len(board), 4, NOBODY), board.threats_to(seat, by_players)
    if some(has_seat):
        others, games = np.divmod(np.flatnonzero(has_seat.T), len(board))
        bearings = (board.facing[games, others] + BEHIND - board.facing[games, seat]) & 3
        by_bearing[games, bearings] = others
    return by_bearing
