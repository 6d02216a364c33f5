"""A board with its minds, played a whole turn at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from game.common.batch import Array
from game.wars.knowledge.looking import look
from game.wars.minds.deciding import decide
from game.wars.minds.habits import SCRIPT, Habits, ship_habits
from game.wars.minds.memory import Memory, blank_memory
from game.wars.options import Options
from game.wars.rules import moves as rules
from game.wars.rules import optics
from game.wars.rules.arena import Arena, pillar_hall
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import SHIP, USUAL_SEATS, Seats


@dataclass(frozen=True)
class Race:
    habits: tuple[Habits, ...]  # by seat
    board: Board
    memories: tuple[Memory, ...]  # by seat

    def only(self, games: Array) -> "Race":
        memories = tuple(memory.only(games) for memory in self.memories)
        return Race(self.habits, self.board.only(games), memories)

    def followed_by(self, other: "Race") -> "Race":
        memories = tuple(map(Memory.followed_by, self.memories, other.memories))
        return Race(self.habits, self.board.followed_by(other.board), memories)

    def with_games(self, games: Array, other: "Race") -> "Race":
        pairs = zip(self.memories, other.memories, strict=True)
        memories = tuple(mine.with_games(games, theirs) for mine, theirs in pairs)
        return Race(self.habits, self.board.with_games(games, other.board), memories)


def start_race(
    options: Options, seeds: Sequence[int], seats: Seats = USUAL_SEATS, arena: Arena | None = None
) -> Race:
    """Starts a game for each seed, in the options' hall unless it is given another arena."""
    arena = arena or pillar_hall(int(options.hall))
    optics.box_readings()  # fills its cache, which would otherwise hold up the first turn
    board = rules.opening(arena, np.array(seeds, np.uint64), seats)
    habits = tuple(ship_habits(options) if kind == SHIP else SCRIPT for kind in seats)
    return Race(habits, board, tuple(blank_memory(board.seed, seat) for seat in range(len(seats))))


def play_turn(race: Race, chosen: Mapping[int, Array] | None = None) -> tuple[Race, list[Move]]:
    """Each seat moves in order: by the actions chosen for it, or else as its mind decides."""
    board, memories, moves = race.board, list(race.memories), []
    for seat, habits in enumerate(race.habits):
        if chosen and seat in chosen:
            action = chosen[seat]
        else:
            action, memories[seat] = decide(look(board, seat), memories[seat], habits)
        after, outcome = rules.move(board, seat, action)
        moves.append(Move(seat, board, after, outcome))
        board = after
    return Race(race.habits, board, tuple(memories)), moves
