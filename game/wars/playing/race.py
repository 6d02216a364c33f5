"""A board with its minds, played a whole turn at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.common.batch import Array, Batch
from game.wars import arenas
from game.wars.knowledge.looking import look
from game.wars.minds.choosing import Mind, mind_for
from game.wars.options import Options
from game.wars.rules import moves as rules
from game.wars.rules import optics
from game.wars.rules.arena import Arena, pillar_hall
from game.wars.rules.state import Board, Move


@dataclass(frozen=True)
class Race:
    minds: tuple[Mind, ...]  # by seat
    board: Board
    memories: tuple[Batch, ...]  # by seat

    def only(self, games: Array) -> "Race":
        memories = tuple(memory.only(games) for memory in self.memories)
        return Race(self.minds, self.board.only(games), memories)

    def followed_by(self, other: "Race") -> "Race":
        memories = tuple(map(Batch.followed_by, self.memories, other.memories))
        return Race(self.minds, self.board.followed_by(other.board), memories)

    def with_games(self, games: Array, other: "Race") -> "Race":
        pairs = zip(self.memories, other.memories, strict=True)
        memories = tuple(mine.with_games(games, theirs) for mine, theirs in pairs)
        return Race(self.minds, self.board.with_games(games, other.board), memories)


def arena_for(options: Options, seed: int, level: Path | None = None) -> tuple[Arena, str]:
    """Also returns what to tell the player, if a level had to be changed."""
    if level:
        return arenas.from_file(level)
    if options.arena == arenas.MAZE:
        return arenas.carved(int(options.hall), seed), ""
    is_hall = options.arena == arenas.HALL
    return pillar_hall(int(options.hall)) if is_hall else arenas.bundled(options.arena), ""


def start_race(options: Options, seeds: Sequence[int], arena: Arena | None = None) -> Race:
    """Starts a game for each seed, all in one arena: the first seed's, unless it is given one."""
    arena, match = arena or arena_for(options, seeds[0])[0], options.match
    arenas.check_room(arena, len(match.seats))
    arena.tabulate()
    optics.box_readings()  # fills its cache, which would otherwise hold up the first turn
    minds = tuple(mind_for(kind, options, arena) for kind in match.seats)
    return race_on(rules.opening(arena, np.array(seeds, np.uint64), match), minds)


def race_on(board: Board, minds: tuple[Mind, ...]) -> Race:
    memories = (mind.blank_memory(board.seed, seat) for seat, mind in enumerate(minds))
    return Race(minds, board, tuple(memories))


def play_turn(
    race: Race, chosen: Mapping[int, Array] | None = None, order: Sequence[int] | None = None
) -> tuple[Race, list[Move]]:
    """Each seat moves by the actions chosen for it, or else as its mind decides."""
    memories = list(race.memories)

    def choose(board: Board, seat: int) -> Array:
        if chosen and seat in chosen:
            return chosen[seat]
        mind = race.minds[seat]
        action, memories[seat] = mind.decide(look(board, seat, mind.heeds_players), memories[seat])
        return action

    moves = rules.play_turn(race.board, choose, order)
    return Race(race.minds, moves[-1].after if moves else race.board, tuple(memories)), moves
