"""What the match sheet shows: who destroyed whom, the scores over time, and the count of wins."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from game.common.errors import RefusedError
from game.wars.presentation.split.sheet import Sheet
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NOBODY

Count = Annotated[int, Meta(ge=0, le=10**7)]


class History(Struct):
    wins: list[Count]  # by seat, over all the games of a sitting
    kills: list[list[Count]]  # by shooter, and then by victim
    scores: list[tuple[Count, tuple[Count, ...]]]  # each turn that changed them, and each seat's

    @classmethod
    def blank(cls, seats: int, wins: list[int] | None = None) -> "History":
        return cls(wins or [0] * seats, [[0] * seats for _ in range(seats)], [(0, (0,) * seats)])

    def check(self, seats: int) -> None:
        rows = (self.wins, *self.kills, *(list(scores) for _, scores in self.scores))
        if not self.scores or {len(self.kills), *map(len, rows)} != {seats}:
            raise RefusedError("its history is not of its seats")

    def sheet(self) -> Sheet:
        return Sheet(tuple(self.wins), tuple(map(tuple, self.kills)), tuple(self.scores))

    def add(self, moves: Iterable[Move]) -> None:
        for seat, before, after, outcome in moves:
            if outcome.destroyed[0]:
                self.kills[seat][outcome.victim[0]] += 1
            if outcome.destroyed[0] or outcome.took_gem[0]:
                self._add_scores(int(before.turn[0]), after)
            if before.winner[0] == NOBODY != after.winner[0]:
                for mate in after.match.sides[seat]:
                    self.wins[mate] += 1

    def _add_scores(self, turn: int, board: Board) -> None:
        scores = tuple(board.match.scores(board.gems, board.kills)[0].tolist())
        if scores != self.scores[-1][1]:
            self.scores.append((turn, scores))
