"""Maze Wars on a tape. A tick is a turn, and its command has every seat's action."""

import struct
from collections.abc import Sequence

import numpy as np

from game.common.replay import Data, Replay
from game.common.runs.rules import Command
from game.common.runs.tape import Tape, blank_replay
from game.wars.options import Options
from game.wars.playing import stored
from game.wars.rules.moves import play_turn
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NAME, NOBODY, WAIT, Action

PLACE = 8  # at the live pace, added to a seat's action for each seat that moved before it


class Rules:
    """Plays recorded actions, and so needs no mind."""

    def __init__(self, opening: Board) -> None:
        self.opening = opening
        most = max(Action) + PLACE * (len(opening.seats) - 1) * opening.match.is_live
        self.packing = struct.Struct("<" + "B" * len(opening.seats))
        self.command_limits: Sequence[tuple[int, int]] = [(0, most)] * len(opening.seats)

    def step(self, board: Board, command: Command) -> tuple[Board, list[Move]]:
        match, actions = board.match, np.minimum(np.array(command, np.int8) % PLACE, WAIT)
        order = (
            sorted(match.players, key=lambda seat: command[seat] // PLACE)
            if match.is_live
            else None
        )
        moves = play_turn(board, lambda _, seat: actions[seat : seat + 1], order)
        return moves[-1].after, moves

    def result(self, board: Board) -> Data | None:
        winner = int(board.winner[0])
        return None if winner == NOBODY else {"winner": winner, "turns": int(board.turn[0])}

    def state_bytes(self, board: Board) -> bytes:
        return stored.board_bytes(board)


def rules_of(replay: Replay) -> Rules:
    return Rules(stored.opening_from(replay))


def blank_tape(options: Options, opening: Board) -> Tape[Board]:
    seed, level = int(opening.seed[0]), stored.level_data(opening, options)
    return Tape(Rules(opening), blank_replay(NAME, seed, options, opening.tunables, level))


def command_of(moves: Sequence[Move]) -> Command:
    command = [0] * len(moves)
    for place, (seat, before, _, outcome) in enumerate(moves):
        command[seat] = int(outcome.action[0]) + PLACE * place * before.match.is_live
    return tuple(command)
