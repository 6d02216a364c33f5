"""Changes everything on a board of tactics that is hidden from a seat."""

import numpy as np

from game.wars.rules.tactics.danger import danger


def is_given_away(board, seat):
    """(games, seats), by the manual's own words and none of the rules' helpers."""
    racers = board.squares[:, board.options.racers]
    x, y = board.arena.x[racers], board.arena.y[racers]
    is_near = np.maximum(abs(x - x[:, [seat]]), abs(y - y[:, [seat]])) <= 3
    is_in_line = ((x == x[:, [seat]]) | (y == y[:, [seat]])) & np.isin(
        range(x.shape[1]), board.options.players
    )
    is_loud = (board.aim > 0) | board.has_fired | (board.still_for >= 8)
    return is_near | is_in_line | is_loud | ~board.options.is_rival[seat, :-1]


def scrambled(board, seat, random, is_hidden):
    """With each hidden racer moved to another hidden square, and all other secrets changed."""
    hidden = is_hidden(board) & ~is_given_away(board, seat) & (board.shield > 0)
    other, arena = board.copy(), board.arena
    for racer in range(hidden.shape[1]):
        tried, square = other.copy(), random.integers(arena.squares, size=len(board))
        tried.squares[:, racer] = square
        is_free = (other.blockers() != square).all(axis=0)
        stays_hidden = (is_hidden(tried) & ~is_given_away(tried, seat))[:, racer]
        # A racer in a locked row would shield another, which a warning would then show.
        is_clear = ~danger(board)[np.arange(len(board)), [square, board.squares[:, racer]]].any(0)
        is_clear &= ~arena.share_a_row(
            board.squares[:, seat], [square, board.squares[:, racer]]
        ).any(0)
        moves = hidden[:, racer] & is_free & stays_hidden & is_clear
        other.squares[moves, racer] = square[moves]
    for name, most in (("facing", 4), ("parry_in", 6), ("still_for", 8)):
        getattr(other, name)[hidden] = random.integers(most, size=hidden.sum())
    others = np.arange(hidden.shape[1]) != seat
    other.shield[hidden], other.gear[:, others] = 1, random.integers(5)
    other.box_x[:, others], other.hits_dealt[:, others] = 3, 9
    other.seed[:] = random.integers(2**60, size=len(board))
    is_far = arena.apart(board.squares[:, [seat]], board.mines) > 2
    if seat in board.options.players:
        is_far[:, board.mines_of(seat)] = False
    other.mines[is_far] = -1
    return other


def is_behind(board):
    """(games, seats): whoever is behind seat 0."""
    racers = board.squares[:, board.options.racers]
    east, south = (axis[racers] - axis[racers[:, :1]] for axis in board.arena.places)
    return np.choose(board.facing[:, :1], [-south, east, south, -east]) < 0
