"""What is kept of a game: a tape, whose tick is a turn, and the history that its ending shows."""

import struct
from collections.abc import Sequence
from itertools import islice

import numpy as np

from game.common.replay import Data, Replay
from game.common.runs.rules import Command
from game.common.runs.tape import Tape, blank_replay, command_at, states_of
from game.wars.match import stored
from game.wars.messages import History
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NAME, NOBODY, Kind
from game.wars.rules.turns import moves_of_turn

LONGEST_RECAP = 1500  # turns: a longer game takes too long to play again on resuming


def packed(action: int, place: int) -> int:
    """One seat's byte. Its place among a live turn's moves lies between its action's bits."""
    return action & 0b111 | place << 3 | (action & 0b1000) << 3


def action_in(byte: int) -> int:
    return byte & 0b111 | byte >> 3 & 0b1000


def place_in(byte: int) -> int:
    return byte >> 3 & 0b111


class Rules:
    """Plays recorded actions, and so needs no mind."""

    def __init__(self, opening: Board) -> None:
        self.opening = opening
        seats = len(opening.options.seats)
        self._last = max(opening.options.actions)
        most = packed(self._last, seats - 1 if opening.options.is_live else 0)
        self.packing = struct.Struct("<" + "B" * seats)
        self.command_limits: Sequence[tuple[int, int]] = [(0, most)] * seats

    def step(self, board: Board, command: Command) -> tuple[Board, list[Move]]:
        actions = np.array([min(action_in(byte), self._last) for byte in command], np.int8)
        in_order = sorted(board.options.players, key=lambda seat: place_in(command[seat]))
        order = in_order if board.options.is_live else None
        moves = list(moves_of_turn(board, lambda _, seat: actions[seat : seat + 1], order))
        return moves[-1].after, moves

    def result(self, board: Board) -> Data | None:
        winner = int(board.winner[0])
        return None if winner == NOBODY else {"winner": winner, "turns": int(board.turn[0])}

    def state_bytes(self, board: Board) -> bytes:
        return stored.board_bytes(board)


def rules_of(replay: Replay) -> Rules:
    return Rules(stored.opening_from(replay))


def blank_tape(opening: Board) -> Tape[Board]:
    options = opening.options.as_data()
    level = stored.level_data(opening)
    replay = blank_replay(NAME, int(opening.seed[0]), options, opening.tunables, level)
    return Tape(Rules(opening), replay)


def command_of(moves: Sequence[Move]) -> Command:
    command = [0] * len(moves)
    for place, (seat, before, _, outcome) in enumerate(moves):
        command[seat] = packed(int(outcome.chosen[0]), place if before.options.is_live else 0)
    return tuple(command)


def last_turns(tape: Tape[Board], count: int) -> tuple[Board, list[list[Move]]] | None:
    """The board so many turns ago, and each turn's moves since, if they lead to the tape's own."""
    if not count or tape.ticks > LONGEST_RECAP:
        return None
    replay = tape.replay()
    first = max(tape.ticks - count, 0)
    board = earlier = next(islice(states_of(tape.rules, replay), first, None))
    turns = []
    for tick in range(first + 1, tape.ticks + 1):
        board, moves = tape.rules.step(board, command_at(tape.rules, replay, tick))
        turns.append(list(moves))
    return (earlier, turns) if stored.board_bytes(board) == stored.board_bytes(tape.state) else None


def blank_history(wins: Sequence[int]) -> History:
    zeros = (0,) * len(wins)
    return History(tuple(wins), (zeros,) * len(wins), ((0, zeros),))


def history_after(history: History, moves: Sequence[Move], away: Sequence[int] = ()) -> History:
    """Whoever is `away` gets no win."""
    for move in moves:
        _, before, after, outcome = move
        destroyed = [each for each in move.hits() if each.kind is Kind.KILL]
        if destroyed or outcome.took_gem[0]:
            wins, kills = np.array(history.wins), np.array(history.kills)
            side = after.options.sides[after.winner[0]]
            wins[[seat for seat in side if seat not in away]] += after.winner[0] != NOBODY
            for each in destroyed:
                kills[each.seat, each.victim] += after.options.is_rival[each.victim, each.seat]
            scores = tuple(after.options.scores(after.gems, after.kills)[0].tolist())
            change = [(int(before.turn[0]), scores)] if scores != history.scores[-1][1] else []
            history = History(
                tuple(wins.tolist()), tuple(map(tuple, kills.tolist())), (*history.scores, *change)
            )
    return history
