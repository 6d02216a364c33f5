"""A game's opening, and who moves when, in either style."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from game.common.batch import Array, some
from game.wars.rules import moves as classic
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.state import Board, Move
from game.wars.rules.tactics import moves as tactics
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import FIRE, PARRY, USE, Tunables


def empty_board(arena: Arena, options: Options, seeds: Array, tunables: Tunables) -> Board:
    style = tactics if options.is_tactics else classic
    board: Board = style.empty_board(arena, options, seeds, tunables)
    return board


def opening(arena: Arena, seeds: Array, options: Options) -> Board:
    board: Board = (tactics if options.is_tactics else classic).opening(arena, seeds, options)
    return board


def move(before: Board, seat: int, action: Array, moving: Array | None = None) -> Move:
    """One seat's move, from a (games,) int8 array of actions. A finished game stays as it is."""
    if isinstance(before, TacticsBoard):
        played = tactics.move(before, seat, action, moving)
    else:
        played = classic.move(before, seat, action, moving)
    played.outcome.moving = moving
    return played


def moves_of_turn(
    board: Board, choose: Callable[[Board, int], Array], order: Sequence[int] | None = None
) -> Iterator[Move]:
    """Every player chooses before any moves. A ship chooses on the board as it finds it.

    At the live pace, `order` may give the players who are still to move, in the order to take them.
    """
    players = board.options.players if order is None else order
    chosen = {seat: choose(board, seat) for seat in players}
    in_order = ((seat, None) for seat in (*players, *board.options.ships))
    for seat, moving in order_of_moves(board, chosen) if order is None else in_order:
        played = move(board, seat, chosen[seat] if seat in chosen else choose(board, seat), moving)
        board = played.after
        yield played


def order_of_moves(board: Board, chosen: Mapping[int, Array]) -> Iterator[tuple[int, Array | None]]:
    """Players move before ships. In tactics at turns, parries come first and attacks last.

    Gives each seat with a mask of the games in which it moves now, or None if it does in all.
    """
    options = board.options
    if len(options.players) < 2:
        yield from ((seat, None) for seat in options.players)
    elif options.is_tactics and not options.is_live:
        groups = {seat: _group_of(action) for seat, action in chosen.items()}
        for group in range(3):
            for seat, is_next in _in_rotation(board):
                if some(moving := is_next & (groups[seat] == group)):
                    yield seat, moving
    else:
        yield from _in_rotation(board)
    yield from ((seat, None) for seat in options.ships)


def _in_rotation(board: Board) -> Iterator[tuple[int, Array]]:
    """Which player goes first passes on by one each turn."""
    players = board.options.players
    first = (board.turn - 1) % len(players)
    for place, seat in enumerate(players + players[:-1]):
        if some(moving := (first <= place) & (place < first + len(players))):
            yield seat, moving


def _group_of(action: Array) -> Array:
    return np.select([action == PARRY, (action == FIRE) | (action == USE)], [0, 2], 1)
