"""Boards drawn as text.

A drawing is the north-west corner of a hall, two characters to a square:

    # # # # # #
    # 0>. . 1<*      a racer is its seat and the way it faces: ^ > v <
    # r # s # .      r and s are a green (rounds) and a red (shield) crate, and * is the gem

Whatever is not drawn stands out of the way, along the south wall and facing it.
"""

import textwrap
from dataclasses import replace

import numpy as np

from game.wars.match.world import start_world
from game.wars.rules import moves as rules
from game.wars.rules import terms
from game.wars.rules.arena import Arena, pillar_hall
from game.wars.rules.events import events_of
from game.wars.rules.options import options_from
from game.wars.rules.placing import place_boxes
from game.wars.rules.snapshot import snapshot

USUAL = options_from()
IN_REACH, OUT_OF_REACH = 4, 1  # turns


def board_from(drawing, size=11, turn=OUT_OF_REACH, seed=0, match=USUAL, **by_seat):
    """`by_seat` sets gauges and scores, as in `rounds={0: 3}`."""
    hall = pillar_hall(size)
    board = rules.opening(hall, np.array([seed]), match)
    spare = [(x, size - 2) for x in range(size - 2, 0, -1)] + [(1, size - 3), (3, size - 3)]
    places = dict(zip([0, 1, 2, 3, 10, 4, 5, 6, 7, 8, 9], spare, strict=False))
    board.facing[:] = terms.SOUTH
    things = {"r": iter([4, 5, 6]), "s": iter([7, 8, 9]), "*": iter([terms.GEM])}
    for y, row in enumerate(textwrap.dedent(drawing).strip().splitlines()):
        for x, mark in enumerate(row[::2]):
            assert (mark == "#") == (square_at(hall, x, y) == terms.NOWHERE), f"wrong at {x}, {y}"
            if mark.isdigit():
                places[int(mark)] = (x, y)
                board.facing[0, int(mark)] = "^>v<".index(row[2 * x + 1])
            elif mark in things:
                places[next(things[mark])] = (x, y)
    for thing, place in places.items():
        board.squares[0, thing] = square_at(hall, *place)
    if not match.has_gem:
        board.squares[0, terms.GEM] = terms.NOWHERE
    board.turn[0] = turn
    for name, values in by_seat.items():
        for seat, value in values.items():
            getattr(board, name)[0, seat] = value
    place_boxes(board, np.array([0]), board.seed)
    return board


def arena_from(*rows):
    """The rows, of # and ., inside a solid rim."""
    return Arena(np.pad([[mark == "." for mark in row] for row in rows], 1))


def square_at(hall, x, y):
    return int(hall.square_at(np.array(x), np.array(y)))


def world_from(drawing, options=None, **settings):
    options = replace(options or USUAL, hall=settings.get("size", 11))
    board = board_from(drawing, match=options, **settings)
    return replace(start_world(options, [int(board.seed[0])]), board=board)


def actions(name):
    return np.array([terms.Action[name.upper()]], np.int8)


class Table:
    """Plays single moves on one board, and shows the result in plain values."""

    def __init__(self, drawing, **settings):
        self.board = board_from(drawing, **settings)
        self.events = []

    def move(self, seat, *names):
        for name in names:
            played = rules.move(self.board, seat, actions(name))
            self.events = list(events_of(played))
            self.board = played.after
        return self

    @property
    def shown(self):
        return snapshot(self.board)

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    def __getitem__(self, seat):
        return self.shown.racers[seat]
