"""One game's board in plain Python values, for whatever shows or prints it."""

from typing import NamedTuple

from game.wars import terms
from game.wars.state import Board

Place = tuple[int, int]


class Racer(NamedTuple):
    x: int
    y: int
    facing: int
    shield: int
    rounds: int
    gems: int
    kills: int
    deaths: int
    aimed: bool

    @property
    def place(self) -> Place:
        return self.x, self.y


class Snapshot(NamedTuple):
    size: int
    turn: int
    racers: tuple[Racer, ...]
    round_crates: tuple[Place, ...]
    shield_crates: tuple[Place, ...]
    gem: Place
    boxes: tuple[tuple[int, int, int, int], ...]  # by seat: first x and y, last x and y
    winner: int | None

    @property
    def you(self) -> Racer:
        return self.racers[terms.YOU]

    @property
    def under_gem(self) -> bool:
        return self.you.place == self.gem

    @property
    def turns_until_reach(self) -> int:
        return max(terms.TURNS_OUT_OF_REACH - self.turn % terms.BOB_TURNS, 0)

    def ranking(self) -> list[int]:
        """Seats by gems, then kills, then fewest deaths."""
        scores = [(-racer.gems, -racer.kills, racer.deaths) for racer in self.racers]
        return sorted(range(terms.SEATS), key=scores.__getitem__)


def snapshot(board: Board) -> Snapshot:
    """The first game of a batch."""
    squares = board.squares[0]
    xs, ys = board.hall.x[squares].tolist(), board.hall.y[squares].tolist()
    places = tuple(zip(xs, ys, strict=True))
    by_seat = (board.facing, board.shield, board.rounds, board.gems, board.kills, board.deaths)
    columns = (array[0].tolist() for array in (*by_seat, board.aim > 0))
    racers = tuple(map(Racer, xs, ys, *columns))
    x, y, reach = board.box_x[0], board.box_y[0], board.tunables.box_reach(board.gems[0])
    corners = (corner.tolist() for corner in (x - reach, y - reach, x + reach, y + reach))
    winner = int(board.winner[0])
    return Snapshot(
        board.hall.size,
        int(board.turn[0]),
        racers,
        places[terms.ROUND_CRATES],
        places[terms.SHIELD_CRATES],
        places[terms.GEM],
        tuple(zip(*corners, strict=True)),
        None if winner == terms.NOBODY else winner,
    )
