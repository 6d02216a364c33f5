"""Boards of tactics drawn as text, and seeded choices of any arena, hulls, gear and teams.

A drawing is the floor inside a wall, two characters to a square:

    0>. D 1<      a racer is its seat and the way it faces: ^ > v <
    V # + .       D is a drum, V a vent, # a wall, + a red crate and * the gem
"""

import textwrap
from dataclasses import replace

import numpy as np

from game.common.player import Player
from game.common.settings import Settings
from game.wars.arenas import most_seats
from game.wars.match.world import play_turn, start_world
from game.wars.rules import turns
from game.wars.rules.arena import Arena
from game.wars.rules.events import events_of
from game.wars.rules.hulls import GEAR_NAMES, HULLS
from game.wars.rules.options import options_from
from game.wars.rules.rule_sets import RULE_SETS
from game.wars.rules.snapshot import snapshot
from game.wars.rules.terms import ACTION_NAMES, DIFFICULTIES, GEM, Tunables
from game.wars.spectator import Spectator
from tests.support.matches import random_arena

STANDARD_ROOM = {
    "style": "tactics",
    "rules": "last",
    "arena": "room",
    "seats": "player,ship,ship,ship,ship",
    "teams": "1,2,2,2,2",
    "hulls": "scout,gunner,gunner,gunner,gunner",
}


class Fight:
    """Plays whole turns on one board. Seat 0 is a player and the rest ships, unless it is told."""

    def __init__(self, drawing, turn=1, gear=None, shields=None, locked=(), **given):
        lines = textwrap.dedent(drawing).strip().splitlines()
        marks = np.pad([list(line[::2]) for line in lines], 1, constant_values="#")
        arena = Arena(marks != "#", fixtures=np.uint8((marks == "D") + 2 * (marks == "V")))
        count = int(np.char.isdigit(marks).sum())
        options = self.options_for(count, **given)
        self.board = board = turns.empty_board(arena, options, np.array([0]), Tunables())
        things = {str(seat): seat for seat in range(count)} | {"+": count, "g": GEM - 1, "*": GEM}
        for (y, x), mark in np.ndenumerate(marks):
            if mark in things:
                board.squares[0, things[mark]] = arena.square_at(np.array(x), np.array(y))
            if mark.isdigit():
                board.facing[0, int(mark)] = "^>v<".index(lines[y - 1][2 * x - 1])
        board.turn[0] = turn
        board.gear[0, 0] = GEAR_NAMES.index(gear)
        board.aim[0, list(locked)] = 1
        for seat, shield in (shields or {}).items():
            board.shield[0, seat] = shield

    def options_for(self, seats, /, **given):
        usual = {"style": "tactics", "rules": "last", "seats": "player" + ",ship" * (seats - 1)}
        return options_from(**usual | given)

    def play(self, *each_turn):
        """A turn is its seats' moves, as "fire wait". Seats that it leaves out wait."""
        for turn in each_turn:
            names = [*turn.split(), *["wait"] * 8]

            def choose(_, seat, names=names):
                return np.int8([ACTION_NAMES.index(names[seat])])

            self.moves = list(turns.moves_of_turn(self.board, choose))
            self.board = self.moves[-1].after
        return self

    def watched(self, **settings):
        """Seat 0's screen, with the keys and advice that a player has."""
        screen = Spectator(self.board, Player(Settings(**settings)), advises=True)
        screen.begin(self.board)
        return screen

    def play_on(self, screen, *each_turn, now=0):
        for turn in each_turn:
            screen.show(self.play(turn).board, self.moves, now)
        return screen

    @property
    def events(self):
        return [event for move in self.moves for event in events_of(move)]

    @property
    def hits(self):
        """Of the last turn: whose doing each was, by what, and to whom."""
        return [(e.seat, e.by, e.victim) for e in self.events if e.kind in ("hit", "kill")]

    @property
    def shown(self):
        return snapshot(self.board)

    @property
    def danger(self):
        return sorted({each.place for each in self.shown.danger})

    def __getitem__(self, seat):
        return self.shown.racers[seat]


def random_fight(seed, games, **given):
    """Any four seeds in a row cover the rule sets. Every player starts with some gear."""
    random = np.random.default_rng(seed)
    seats = ["player", *random.choice(["player", "ship", "ship"], random.integers(1, 6))]
    flown = {
        "ship": list(HULLS),
        "player": [name for name, hull in HULLS.items() if not hull.is_for_ships],
    }
    teams = random.permutation([1, 2, *random.integers(1, 4, len(seats) - 2)])
    chosen = {
        "style": "tactics",
        "rules": list(RULE_SETS)[seed % 4],
        "difficulty": str(random.choice(DIFFICULTIES)),
        "seats": ",".join(seats),
        "hulls": [str(random.choice(flown[seat])) for seat in seats],
        "teams": ",".join(map(str, teams)) if random.random() < 0.5 else None,
        "pace": "live" if seed % 5 == 4 else None,
        "pilot": "masher",
    }
    while True:
        is_open = random_arena(random, len(seats)).is_open
        fixtures = random.choice(np.uint8([0, 1, 2]), is_open.shape, p=(0.86, 0.09, 0.05)) * is_open
        if most_seats(arena := Arena(is_open, fixtures=fixtures)) >= len(seats):
            break
    return with_gear(start_world(options_from(**chosen | given), games, arena))


def with_gear(world):
    """It depends on each game's seed and turn alone, so a batch gets what single games do."""
    board = world.board.copy()
    for seat in board.options.players:
        gear = 1 + (board.seed.astype(int) + board.turn + seat) % 4
        board.gear[:, seat] = gear * (board.shield[:, seat] > 0)
    return replace(world, board=board)


def rough_play(world, count):
    """Yields each turn's world before, and moves. Players mix the masher's moves with any."""
    for turn in range(count):
        world = with_gear(world) if turn % 7 == 6 else world
        chosen = {}
        for seat in world.board.options.players if turn % 2 else ():
            mixed = (world.board.seed.astype(int) * 7 + turn * turn // 2 + seat * 3) % 12
            chosen[seat] = np.minimum(mixed, 9).astype(np.int8)
        before, (world, moves) = world, play_turn(world, chosen)
        yield before, moves
