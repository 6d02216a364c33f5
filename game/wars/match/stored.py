"""Boards and worlds as plain data, and back again with every value checked."""

from datetime import date
from typing import Any

import msgspec
import numpy as np

from game.common.batch import Array, Batch
from game.common.errors import RefusedError
from game.common.replay import Data, Replay
from game.common.runs.rules import checked
from game.wars import arenas
from game.wars.match.world import World
from game.wars.minds.choosing import Mind
from game.wars.rules import hulls, terms
from game.wars.rules.arena import pillar_hall
from game.wars.rules.moves import FRESH_AIM
from game.wars.rules.options import Options, options_from
from game.wars.rules.seats import MOST_SEATS
from game.wars.rules.state import Board
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import Tunables
from game.wars.rules.turns import empty_board

_MANY = 10**7
# What checksums take of a board, in order, with each part's least and most.
_BOARD = {
    "turn": (1, _MANY),
    "winner": (terms.NOBODY, _MANY),
    "squares": (0, _MANY),
    "facing": (0, 3),
    "rounds": (0, terms.MAX_ROUNDS),
    "shield": (1, terms.MAX_SHIELD),
    "aim": (0, FRESH_AIM),
    "gems": (0, terms.HIGHEST_TARGET),
    "kills": (0, _MANY),
    "deaths": (0, _MANY),
    "box_x": (-20, 85),
    "box_y": (-20, 85),
}
_LIVE = {"has_fired": (0, 1), "aimed_for": (0, terms.LIVE_AIM_TURNS)}  # and then these, if live
_FLAG = (0, 1)
_ANY = (terms.NOBODY, _MANY)  # a seat or a square, which `board_from` narrows
_TACTICS = {  # which add to the first, or take their places
    "rounds": (0, 0),
    "shield": (0, hulls.MOST_SHIELD),
    "aim": _FLAG,
    "gems": (0, terms.HIGHEST_TARGET + MOST_SEATS),
    "has_fired": _FLAG,
    "was_hot": _FLAG,
    "parry_in": (0, hulls.PARRY_REST),
    "parry_up": (0, 2),
    "still_for": (0, hulls.CAMPING),
    "gear": (0, len(hulls.GEARS)),
    "hits_dealt": (0, _MANY),
    "hits_taken": (0, _MANY),
    **dict.fromkeys(("hit_by", "moved_by", "shelling", "drums", "mines"), _ANY),
}
_STAGE = {"shield": (0, 99), "stunned": (0, 9), "arriving": _ANY}
_STORED_AS = {"rng_seed": "whim"}  # where a key in format 1 differs from its field's name
_OF_A_CAMPER = ("camper", "post", "post_age", "expects_camping")  # which older saves lack
_REMEMBERED_SQUARES = ("gem", "crates", "quarry", "waypoint", "lookout", "foe_square")


class _Place(msgspec.Struct):
    title: str = ""
    rows: list[str] | None = None  # None for the hall that the options name


def _parts(board: Board) -> dict[str, tuple[int, int]]:
    if board.options.rule_set.is_stage:
        return _BOARD | _TACTICS | _STAGE
    if board.options.is_tactics:
        return _BOARD | _TACTICS
    return _BOARD | _LIVE if board.options.is_live else _BOARD


def board_data(board: Board) -> Data:
    return {name: getattr(board, name)[0].tolist() for name in (*_parts(board), "hit_by")}


def level_data(opening: Board) -> Data:
    arena = opening.arena
    place: Data = {"title": arena.title, "rows": list(arena.marked_rows())}
    return board_data(opening) | ({} if arena is pillar_hall(opening.options.hall) else place)


def board_bytes(board: Board) -> bytes:
    return np.concatenate(
        [getattr(board, name).ravel() for name in _parts(board)], dtype="<i4"
    ).tobytes()


def world_data(world: World) -> Data:
    memories = [
        {_STORED_AS.get(name, name): array[0].tolist() for name, array in vars(memory).items()}
        for memory in world.memories
    ]
    return {"board": board_data(world.board), "memories": memories}


def checked_options(data: Data) -> Options:
    try:
        options = options_from(**data)
        if options.day is not None:
            date.fromisoformat(options.day[:20] if isinstance(options.day, str) else "")
        return options
    except ValueError as error:
        raise RefusedError(f"its options are wrong: {error}") from error


def opening_from(replay: Replay) -> Board:
    side, growth = (replay.tunables.get(name, 0) for name in Tunables.__struct_fields__)
    if side not in range(3, 10, 2) or growth not in (2, 4):
        raise RefusedError("its box_side or box_growth is out of range")
    options = checked_options(replay.options)
    place = checked(replay.level, _Place, "level")
    is_hall = place.rows is None
    arena = (
        pillar_hall(options.hall) if is_hall else arenas.from_rows(place.rows or [], place.title)
    )
    if arena.fixtures.any() and not options.is_tactics:
        raise RefusedError("its arena has fixtures, which only tactics can")
    arenas.check_room(arena, len(options.seats))
    seeds = np.array([replay.seed], np.uint64)
    tunables = Tunables(int(side), int(growth))
    return board_from(replay.level, empty_board(arena, options, seeds, tunables))


def board_from(data: Any, opening: Board) -> Board:
    """A later board of the same game."""
    board = opening.copy()
    options = opening.options
    seats, squares = (
        (terms.NOBODY, count - 1) for count in (len(options.seats), board.arena.squares)
    )
    narrowed = dict.fromkeys(("winner", "hit_by", "moved_by"), seats)
    narrowed |= dict.fromkeys(("squares", "shelling", "drums", "mines", "arriving"), squares)
    _fill(board, data, {name: narrowed.get(name, limits) for name, limits in _parts(board).items()})
    if "hit_by" in data:  # which format 1 lacks
        _fill(board, data, {"hit_by": seats})
    if isinstance(board, TacticsBoard):
        _check_tactics(board)
        return board
    *racers_and_crates, gem = board.squares[0].tolist()
    if terms.NOWHERE in racers_and_crates or (gem != terms.NOWHERE) != options.has_gem:
        raise RefusedError("its squares is missing or out of range")
    if len(set(racers_and_crates)) < len(racers_and_crates):
        raise RefusedError("it has two things on one square")
    if (options.scores(board.gems, board.kills).max() >= options.to) != (board.winner[0] >= 0):
        raise RefusedError("its winner and its gems disagree")
    return board


def _check_tactics(board: TacticsBoard) -> None:
    options, shields = board.options, board.shield[0]
    *racers_and_crates, gem = board.squares[0].tolist()
    placed = racers_and_crates[: None if options.rule_set.returns else len(shields)]
    if terms.NOWHERE in placed or (gem != terms.NOWHERE) != options.has_gem:
        raise RefusedError("its squares is missing or out of range")
    blockers = [square for square in board.blockers()[:, 0].tolist() if square != terms.NOWHERE]
    mines = [square for square in board.mines[0].tolist() if square != terms.NOWHERE]
    if any(len(set(things)) < len(things) for things in (blockers, mines)):
        raise RefusedError("it has two things on one square")
    is_out = (board.deaths[0] > 0) & (not options.rule_set.returns)
    if options.rule_set.is_stage:  # whose seats fill and empty
        is_out = shields == 0
    if (shields > options.full_shields).any() or ((shields == 0) != is_out).any():
        raise RefusedError("its shield is missing or out of range")
    is_lobbed = np.array([hull.is_lobbed for hull in options.seat_hulls])
    cannot_lock = np.isin(range(len(shields)), options.players) | is_out | board.has_fired[0]
    if ((board.aim[0] > 0) & (cannot_lock | is_lobbed & (board.shelling[0] < 0))).any():
        raise RefusedError("it has a lock that no ship could have")
    if options.rule_set.returns:
        is_over = options.scores(board.gems, board.kills).max() >= options.to
    elif options.has_gem:
        is_over = is_out[terms.YOU] or board.gems[0, terms.YOU] > 0
    else:
        is_over = len({options.sides[seat] for seat in shields.nonzero()[0]}) < 2
    if is_over != (board.winner[0] >= 0):
        raise RefusedError("its winner and its scores disagree")


def world_from(data: Data, opening: World) -> World:
    board = board_from(data.get("board"), opening.board)
    stored = data.get("memories")
    if not isinstance(stored, list) or len(stored) != len(opening.minds):
        raise RefusedError("it does not have a memory for every seat")
    memories = (memory_from(stored[s], mind, board, s) for s, mind in enumerate(opening.minds))
    return World(opening.minds, board, tuple(memories))


def memory_from(data: Any, mind: Mind, board: Board, seat: int) -> Batch:
    memory = mind.blank_memory(board.seed, seat)
    known = dict.fromkeys(_REMEMBERED_SQUARES, (terms.NOWHERE, board.arena.squares - 1))
    known |= {"foe": (0, len(board.options.seats) - 1), "foe_facing": (0, 3)}
    known |= {"camper": known["foe"]}
    known |= dict.fromkeys(("post", "poses"), (terms.NOWHERE, 4 * board.arena.squares - 1))
    limits = {name: known.get(name) or _limits_of(array) for name, array in vars(memory).items()}
    if isinstance(data, dict) and "post" not in data:
        limits = {name: each for name, each in limits.items() if name not in _OF_A_CAMPER}
    _fill(memory, data, limits)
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
