"""A turn as the player meets it: the new board, what happened, and who now has them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.wars import rules
from game.wars.events import Event, Kind, events_of
from game.wars.looking import look
from game.wars.race import Move
from game.wars.snapshot import Racer, Snapshot, snapshot
from game.wars.state import Board
from game.wars.terms import BEHIND, GEM, YOU, Action


class Threat(NamedTuple):
    seat: int
    bearing: int  # quarter turns clockwise from ahead
    range: int
    is_new: bool


class Report(NamedTuple):
    board: Snapshot
    listener: Racer  # you as your own move left you, before any ship sent you elsewhere
    events: tuple[Event, ...]
    threats: tuple[Threat, ...]  # the ships that have you
    way_out: Action | None
    box_on_radar: bool
    gem_in_view: bool

    def shots_at_you(self) -> list[Event]:
        return [event for event in self.events if event.victim == YOU]

    def calls_for_a_stop(self) -> bool:
        """Whether a held key should stop repeating, so that you do not run past something."""
        took_gem = any(event.kind is Kind.GEM and event.seat == YOU for event in self.events)
        warned = any(threat.is_new for threat in self.threats)
        return took_gem or warned or self.board.under_gem or bool(self.shots_at_you())


def report_on(board: Board, moves: Sequence[Move] = (), last: Report | None = None) -> Report:
    shown, sight = snapshot(board), look(board, YOU)
    events = tuple(event for move in moves for event in events_of(move))
    destroyed = any(event.kind is Kind.KILL and event.victim == YOU for event in events)
    had_you = [threat.seat for threat in last.threats] if last and not destroyed else []

    threats = []
    if sight.warnings.any() and shown.winner is None:
        for seat in board.ships_that_have(YOU)[0].nonzero()[0].tolist():
            ship, you = shown.racers[seat], shown.you
            distance = abs(ship.x - you.x) + abs(ship.y - you.y)
            bearing = bearing_of_shooter(ship.facing, you.facing)
            threats.append(Threat(seat, bearing, distance, seat not in had_you))
    escape = way_out(board) if threats else None
    box_on_radar, gem_in_view = bool(sight.box_on_radar[0]), bool(sight.in_view[0, GEM])
    listener = snapshot(moves[YOU].after).you if destroyed else shown.you
    return Report(shown, listener, events, tuple(threats), escape, box_on_radar, gem_in_view)


def bearing_of_shooter(shooter_facing: int, your_facing: int) -> int:
    return (shooter_facing + BEHIND - your_facing) % 4


def way_out(board: Board) -> Action | None:
    """A step after which no ship has you, if there is one."""
    for action in (Action.FORWARD, Action.BACK):
        after, _ = rules.move(board, YOU, np.array([action], np.int8))
        if not after.ships_that_have(YOU).any():
            return action
    return None
