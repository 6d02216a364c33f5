"""Where racers and things appear in tactics: never on a fixture or a mine."""

import numpy as np

from game.common import dice
from game.common.batch import Array
from game.wars.rules.hulls import GEAR_WITHIN, GEARS
from game.wars.rules.tactics.danger import danger
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import NOWHERE

TRIES = 8


def square_for_thing(board: TacticsBoard, games: Array, seeds: Array) -> Array:
    return one_of_the_best(merits_of(board, games), seeds)


def square_for_gear(board: TacticsBoard, gear: int, seeds: Array, offsets: Array) -> Array:
    """As a game opens, each of the first players has a different gear close by."""
    merits, players = merits_of(board, np.arange(len(board))), board.options.players
    every = np.arange(board.arena.squares)
    for place, player in enumerate(players[: len(GEARS)]):
        is_close = board.arena.apart(board.squares[:, player, None], every) <= GEAR_WITHIN
        merits += is_close & ((offsets + place) % len(GEARS) + 1 == gear)[:, None]
    return one_of_the_best(merits, seeds)


def square_for_racer(board: TacticsBoard, games: Array, seeds: Array) -> Array:
    """Out of danger, and then for choice in nobody's row, and a good walk from everyone."""
    merits = merits_of(board, games)
    crowding = np.zeros(merits.shape, np.int8)
    for squares in board.squares[games, board.options.racers].T:
        if squares[0] != NOWHERE:  # as it is in every game, until the opening has placed it
            crowding |= board.arena.crowding(squares)
    return one_of_the_best(merits - crowding - 4 * danger(board.only(games)).view(np.int8), seeds)


def merits_of(board: TacticsBoard, games: Array) -> Array:
    """(games, squares) int8. A square that holds anything is worst, and then one off the floor."""
    merits = np.zeros((len(games), board.arena.squares + 1), np.int8)  # the last is for NOWHERE
    merits[:, :-1] = np.where(board.arena.is_floor, 0, -8)
    for things in board.mines, board.drums, board.squares:
        merits[np.arange(len(games))[:, None], things[games]] = -64
    return merits[:, :-1]


def one_of_the_best(merits: Array, seeds: Array) -> Array:
    """A few tries at random nearly always find one, and cost far less than listing them all."""
    best, rows = merits.max(axis=1), np.arange(len(merits))
    tried = dice.roll(seeds, np.arange(1, TRIES + 1)[:, None], sides=merits.shape[1])
    chosen: Array = tried[(merits[rows, tried] == best).argmax(axis=0), rows]
    if len(missed := (merits[rows, chosen] != best).nonzero()[0]):
        counts = (merits[missed] == best[missed, None]).cumsum(axis=1, dtype=np.int16)
        chosen[missed] = (
            counts > dice.roll(seeds[missed], 0, sides=counts[:, -1])[:, None]
        ).argmax(1)
    return chosen
