"""Who sits where in each game.

In a round the entrants stand in a circle, and each run of neighbours that fills a table plays one
game. So everyone takes every seat once, and all of the round's games have one seed.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.common.dice import MAX_SEED, Dice

LEAST_SHARES = 25  # unless there are fewer games, so that many workers have something to do
MOST_IN_A_SHARE = 10  # games, which is enough to pay for starting the bots' processes


class Game(NamedTuple):
    number: int
    seed: int
    entrants: tuple[int, ...]  # by seat


class Schedule(NamedTuple):
    entrants: int
    table: int
    games: int
    seed: int

    def each_game(self) -> Iterator[Game]:
        count = self.entrants
        for round_number, first in enumerate(range(0, self.games, count)):
            seed = (self.seed + round_number) & MAX_SEED
            circle = self._circle(seed)
            for number, start in enumerate(self._starts(min(self.games - first, count)), first):
                seated = (circle[(start + seat) % count] for seat in range(self.table))
                yield Game(number, seed, tuple(seated))

    def shares(self) -> Iterator[list[Game]]:
        """The games that a worker plays in one go. They are the same for any number of workers."""
        size = min(max(self.games // LEAST_SHARES, 1), MOST_IN_A_SHARE)
        games = self.each_game()
        return iter(lambda: list(islice(games, size)), [])

    def _circle(self, seed: int) -> list[int]:
        """With one table, everyone meets in every game, and so stays in the order given."""
        circle, dice = list(range(self.entrants)), Dice(seed)
        if self.entrants > self.table:
            circle.sort(key=lambda _: dice.below(2**32))
        return circle

    def _starts(self, games: int) -> list[int]:
        """Where each table begins. Those of a short round lie end to end, to cover it evenly."""
        count = self.entrants
        tables_to_return = count // math.gcd(count, self.table)
        return sorted((n * self.table + n // tables_to_return) % count for n in range(games))
