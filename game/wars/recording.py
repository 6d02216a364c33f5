"""Recording a game, and playing a recording with the rules alone."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import msgspec
import numpy as np

from game.common.contract import Progress
from game.common.errors import RefusedError
from game.common.replay import CHECKSUM_BYTES, Replay, Verdict, next_checksum, seed_checksum
from game.wars import rules, stored
from game.wars.options import Options
from game.wars.race import Move, play_turn, start_race
from game.wars.simulation import TURN_LIMIT
from game.wars.state import Board
from game.wars.terms import NAME, NOBODY, SEATS, Action


def blank_replay(options: Options, opening: Board) -> Replay:
    return Replay(
        game=NAME,
        seed=int(opening.seed[0]),
        options=asdict(options),
        tunables=opening.tunables._asdict(),
        level=stored.board_data(opening),
        commands=b"",
        checksums=b"",
    )


def with_turn(replay: Replay, moves: Sequence[Move]) -> Replay:
    commands = bytes(int(move.outcome.action[0]) for move in moves)
    last = replay.checksums[-CHECKSUM_BYTES:] or seed_checksum(replay.seed)
    checksum = next_checksum(last, commands, stored.board_bytes(moves[-1].after))
    return msgspec.structs.replace(
        replay, commands=replay.commands + commands, checksums=replay.checksums + checksum
    )


def record_pilot(options: Options, seed: int) -> Replay:
    race = start_race(options, [seed])
    replay = blank_replay(options, race.board)
    while race.board.winner[0] == NOBODY and replay.ticks < TURN_LIMIT:
        race, moves = play_turn(race)
        replay = with_turn(replay, moves)
    return replay


def opening_of(replay: Replay) -> Board:
    """Also checks the commands, so that a bad replay is refused before any of it is played."""
    if len(replay.commands) != SEATS * replay.ticks:
        raise RefusedError("it does not have four commands for every tick")
    wrong = np.frombuffer(replay.commands, np.uint8) >= len(Action)
    if wrong.any():
        raise RefusedError(f"a command at tick {wrong.argmax() // SEATS + 1} is out of range")
    return stored.board_from(replay.level, replay)


def replay_turn(replay: Replay, tick: int, board: Board) -> list[Move]:
    """The moves of a tick, counted from 1, given the board before it."""
    moves = []
    for seat, command in enumerate(_commands(replay, tick)):
        after, outcome = rules.move(board, seat, np.array([command], np.int8))
        moves.append(Move(seat, board, after, outcome))
        board = after
    return moves


def boards_of(replay: Replay) -> Iterator[Board]:
    """The opening, then the board after each tick."""
    board = opening_of(replay)
    yield board
    for tick in range(1, replay.ticks + 1):
        board = replay_turn(replay, tick, board)[-1].after
        yield board


def verify(replay: Replay, on_progress: Progress) -> Verdict:
    boards, checksum = boards_of(replay), seed_checksum(replay.seed)
    board = next(boards)
    for tick, board in enumerate(boards, 1):
        checksum = next_checksum(checksum, _commands(replay, tick), stored.board_bytes(board))
        if checksum != replay.checksum(tick):
            return Verdict(tick, None)
        on_progress(tick)
    result = {"winner": int(board.winner[0]), "turns": int(board.turn[0])}
    return Verdict(None, None if result["winner"] == NOBODY else result)


def ends_with(replay: Replay, board: Board) -> bool:
    """Whether this is the board that the last checksum was taken of."""
    if not (tick := replay.ticks):
        return True
    last = replay.checksum(tick - 1) if tick > 1 else seed_checksum(replay.seed)
    found = next_checksum(last, _commands(replay, tick), stored.board_bytes(board))
    return found == replay.checksum(tick)


def _commands(replay: Replay, tick: int) -> bytes:
    return replay.commands[(tick - 1) * SEATS : tick * SEATS]
