"""Boards and memories as plain data, and back again with every value checked."""

from typing import Any

import msgspec
import numpy as np

from game.common.batch import Array, Batch
from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.wars.minds.memory import Memory, blank_memory
from game.wars.options import Options
from game.wars.rules import terms
from game.wars.rules.arena import pillar_hall
from game.wars.rules.moves import FRESH_AIM, empty_board
from game.wars.rules.state import Board
from game.wars.rules.terms import Tunables

_MANY = 10**7
# What is stored of a board, in the order that checksums take it, with each part's least and most.
_BOARD = {
    "turn": (1, _MANY),
    "winner": (terms.NOBODY, len(terms.USUAL_SEATS) - 1),
    "squares": (0, _MANY),
    "facing": (0, 3),
    "rounds": (0, terms.MAX_ROUNDS),
    "shield": (1, terms.MAX_SHIELD),
    "aim": (0, FRESH_AIM),
    "gems": (0, terms.GEMS_TO_WIN),
    "kills": (0, _MANY),
    "deaths": (0, _MANY),
    "box_x": (-20, 60),
    "box_y": (-20, 60),
}
_STORED_AS = {"rng_seed": "whim"}  # where a key in format 1 differs from its field's name
_REMEMBERED_SQUARES = ("gem", "crates", "quarry", "waypoint")


def board_data(board: Board) -> Data:
    return {name: getattr(board, name)[0].tolist() for name in _BOARD}


def board_bytes(board: Board) -> bytes:
    return np.concatenate([getattr(board, name).ravel() for name in _BOARD], dtype="<i4").tobytes()


def memory_data(memory: Memory) -> Data:
    return {_STORED_AS.get(name, name): array[0].tolist() for name, array in vars(memory).items()}


def options_of(replay: Replay) -> Options:
    try:
        return msgspec.convert(replay.options, Options)
    except msgspec.ValidationError as error:
        raise RefusedError(f"its options are wrong: {error}") from error


def board_from(data: Any, replay: Replay) -> Board:
    side, growth = (replay.tunables.get(name, 0) for name in Tunables.__struct_fields__)
    if side not in range(3, 10, 2) or growth not in (2, 4):
        raise RefusedError("its box_side or box_growth is out of range")
    arena, seeds = pillar_hall(options_of(replay).hall), np.array([replay.seed], np.uint64)
    board = empty_board(arena, terms.USUAL_SEATS, seeds, Tunables(int(side), int(growth)))
    _fill(board, data, _BOARD | {"squares": (0, arena.squares - 1)})
    racers_and_crates = board.squares[0, : terms.GEM].tolist()
    if len(set(racers_and_crates)) < len(racers_and_crates):
        raise RefusedError("it has two things on one square")
    if (board.gems.max() == terms.GEMS_TO_WIN) != (board.winner[0] != terms.NOBODY):
        raise RefusedError("its winner and its gems disagree")
    return board


def memory_from(data: Any, board: Board, seat: int) -> Memory:
    memory = blank_memory(board.seed, seat)
    limits = {name: _limits_of(array) for name, array in vars(memory).items()}
    squares = dict.fromkeys(_REMEMBERED_SQUARES, (terms.NOWHERE, board.arena.squares - 1))
    _fill(memory, data, limits | squares)
    return memory


def _limits_of(array: Array) -> tuple[int, int]:
    return (0, 1) if array.dtype == bool else (np.iinfo(array.dtype).min, np.iinfo(array.dtype).max)


def _fill(batch: Batch, data: Any, limits: dict[str, tuple[int, int]]) -> None:
    for name, (least, most) in limits.items():
        array, key = getattr(batch, name), _STORED_AS.get(name, name)
        value = data.get(key) if isinstance(data, dict) else None
        values = value if isinstance(value, list) else [value]
        if len(values) != array.size or not all(
            isinstance(number, int) and least <= number <= most for number in values
        ):
            raise RefusedError(f"its {key} is missing or out of range")
        array[:] = np.array(values, array.dtype)
