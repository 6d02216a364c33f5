"""Turns a board into one racer's `Sight`, hiding everything else."""

import numpy as np

from game.common.batch import Array, columns, some
from game.wars.knowledge import awareness
from game.wars.knowledge.sight import BoxReading, Sight, Stances, TacticsSight
from game.wars.rules import optics
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, RANGE_BITS
from game.wars.rules.state import Board, target_among
from game.wars.rules.tactics.danger import danger
from game.wars.rules.tactics.moves import possible_moves
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import BEHIND, GEM, NOBODY, nowhere_unless


def look(board: Board, seat: int, heeds_players: bool = True) -> Sight:
    """If it does not heed players, it gets no warning from their eyes."""
    if isinstance(board, TacticsBoard):
        return look_in_tactics(board, seat)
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
        threats=lambda: by_bearing(board, seat, board.threats_to(seat, heeds_players)),
        shields=lambda: nowhere_unless(in_view[:, racers], board.shield),
        facings=lambda: nowhere_unless(shown[:, racers], board.facing),
        seen_aimed=seen_aimed,
    )


def look_in_tactics(board: TacticsBoard, seat: int) -> TacticsSight:
    """A racer that is out still sees from where it fell."""
    arena, options, racers = board.arena, board.options, board.options.racers
    square, pose = board.squares[:, seat], board.pose(seat)
    place = arena.places.take(square, axis=1).T
    is_there = board.squares >= 0
    is_there[:, racers] = board.shield > 0
    view = arena.view(pose, board.squares) * is_there
    in_view, on_radar = view & IN_VIEW_BIT != 0, view >= ON_RADAR_BIT
    in_view[:, GEM] |= board.squares[:, GEM] == square
    on_radar[:, GEM] = False
    shown = is_there if options.rule_set.is_stage else in_view | on_radar
    shown[:, racers] |= awareness.sensed(board, seat)
    is_known = shown[:, racers]

    def in_rows() -> Array:
        is_lobbed = [hull.is_lobbed for hull in options.seat_hulls]
        return by_bearing(board, seat, awareness.threats_to(board, seat) & ~np.array(is_lobbed))

    def stances() -> Stances:
        states = board.has_fired.view(np.int8), board.parry_in, board.parry_up, board.still_for
        return Stances(*(nowhere_unless(is_known, state) for state in states))

    return TacticsSight(
        arena,
        options,
        seat,
        turn=board.turn,
        square=square,
        place=place,
        facing=board.facing[:, seat],
        pose=pose,
        rounds=board.rounds[:, seat],
        shield=board.shield[:, seat],
        aimed=board.aim[:, seat] > 0,
        hit_by=board.hit_by[:, seat],
        gems=board.gems,
        kills=board.kills,
        deaths=board.deaths,
        in_view=in_view,
        on_radar=on_radar,
        squares=nowhere_unless(shown, board.squares),
        ranges=view & RANGE_BITS,
        box=lambda: read_box(board, seat, place),
        target=lambda: awareness.target_of(board, seat),
        threats=in_rows,
        shields=lambda: nowhere_unless(is_known, board.shield),
        facings=lambda: nowhere_unless(is_known, board.facing),
        seen_aimed=lambda: board.aim > 0,
        is_hot=board.has_fired[:, seat],
        parry_in=board.parry_in[:, seat],
        gear=board.gear[:, seat],
        drums=board.drums,
        stunned=board.stunned,
        arriving=board.arriving,
        stances=stances,
        shelling=lambda: nowhere_unless(board.aim > 0, board.shelling),
        mines=lambda: awareness.mines_known(board, seat),
        danger=lambda: danger(board),
        possible_moves=lambda: possible_moves(board, seat),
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


def by_bearing(board: Board, seat: int, has_seat: Array) -> Array:
    """(games, 4): who has this seat from each side, given a (games, seats) mask."""
    threats = columns(len(board), 4, NOBODY)
    if some(has_seat):
        others, games = np.divmod(np.flatnonzero(has_seat.T), len(board))
        bearings = (board.facing[games, others] + BEHIND - board.facing[games, seat]) & 3
        threats[games, bearings] = others
    return threats
