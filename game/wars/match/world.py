"""A batch of boards with the minds that play on them, and its turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from game.common.batch import Array, Batch
from game.wars import arenas
from game.wars.knowledge.looking import look
from game.wars.minds.choosing import Mind, mind_for
from game.wars.rules import optics
from game.wars.rules import turns as rules
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import WAIT


@dataclass(frozen=True)
class World:
    minds: tuple[Mind, ...]  # by seat
    board: Board
    memories: tuple[Batch, ...]  # by seat

    def only(self, games: Array) -> "World":
        memories = tuple(memory.only(games) for memory in self.memories)
        return World(self.minds, self.board.only(games), memories)

    def followed_by(self, other: "World") -> "World":
        memories = tuple(map(Batch.followed_by, self.memories, other.memories))
        return World(self.minds, self.board.followed_by(other.board), memories)

    def with_games(self, games: Array, other: "World") -> "World":
        pairs = zip(self.memories, other.memories, strict=True)
        memories = tuple(mine.with_games(games, theirs) for mine, theirs in pairs)
        return World(self.minds, self.board.with_games(games, other.board), memories)


def start_world(options: Options, seeds: Sequence[int], arena: Arena | None = None) -> World:
    """Starts a game for each seed, all in one arena: the first seed's, unless it is given one."""
    arena = arena or arenas.arena_for(options, seeds[0])[0]
    arenas.check_room(arena, len(options.seats))
    arena.tabulate()
    optics.box_readings()  # fills its cache, which would otherwise hold up the first turn
    return world_of(rules.opening(arena, np.array(seeds, np.uint64), options))


def world_of(board: Board) -> World:
    """With each seat's usual mind."""
    seats = range(len(board.options.seats))
    return world_on(board, tuple(mind_for(seat, board.options, board.arena) for seat in seats))


def world_on(board: Board, minds: tuple[Mind, ...]) -> World:
    memories = (mind.blank_memory(board.seed, seat) for seat, mind in enumerate(minds))
    return World(minds, board, tuple(memories))


def decision(world: World, board: Board, seat: int) -> tuple[Array, Batch]:
    """A seat's actions on this board, and its mind's next memory."""
    mind, memory = world.minds[seat], world.memories[seat]
    if not board.can_choose(seat):
        return np.full(len(board), WAIT), memory
    return mind.decide(look(board, seat, mind.heeds_players), memory)


def moves_of_turn(
    world: World, chosen: Mapping[int, Array], order: Sequence[int] | None = None
) -> Iterator[tuple[World, Move]]:
    """Each seat moves by the actions chosen for it, or else as its mind decides."""
    memories = list(world.memories)

    def choose(board: Board, seat: int) -> Array:
        if seat in chosen:
            return chosen[seat]
        action, memories[seat] = decision(world, board, seat)
        return action

    for move in rules.moves_of_turn(world.board, choose, order):
        yield World(world.minds, move.after, tuple(memories)), move


def play_turn(
    world: World, chosen: Mapping[int, Array] | None = None, order: Sequence[int] | None = None
) -> tuple[World, list[Move]]:
    played = list(moves_of_turn(world, chosen or {}, order))
    return played[-1][0], [move for _, move in played]
