"""A board with its minds, played a whole turn at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.common.batch import Array
from game.wars import rules
from game.wars.hall import hall_of
from game.wars.looking import look
from game.wars.minds.deciding import decide
from game.wars.minds.habits import SCRIPT, Habits, ship_habits
from game.wars.minds.memory import Memory, blank_memory
from game.wars.options import Options
from game.wars.state import Board, Outcome
from game.wars.terms import SEATS, YOU


class Move(NamedTuple):
    seat: int
    before: Board
    after: Board
    outcome: Outcome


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


def start_race(options: Options, seeds: Sequence[int]) -> Race:
    board = rules.opening(hall_of(int(options.hall)), np.array(seeds, np.uint64))
    ship = ship_habits(options)
    memories = tuple(blank_memory(board.seed, seat) for seat in range(SEATS))
    return Race((SCRIPT, ship, ship, ship), board, memories)


def play_turn(race: Race, your_action: Array | None = None) -> tuple[Race, list[Move]]:
    """Seat 0 moves, then each ship. With no action given, the scripted player chooses."""
    board, memories, moves = race.board, list(race.memories), []
    for seat in range(SEATS):
        if seat == YOU and your_action is not None:
            action = your_action
        else:
            action, memories[seat] = decide(look(board, seat), memories[seat], race.habits[seat])
        after, outcome = rules.move(board, seat, action)
        moves.append(Move(seat, board, after, outcome))
        board = after
    return Race(race.habits, board, tuple(memories)), moves
