"""What happened in one game's move, as a list."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.wars.rules import terms
from game.wars.rules.rule_sets import GAUGES
from game.wars.rules.snapshot import Place, beyond
from game.wars.rules.state import Move
from game.wars.rules.terms import Action, Cause, Kind

SHOTS = (Kind.MISS, Kind.HIT, Kind.KILL)


class Event(NamedTuple):
    kind: Kind
    seat: int  # in a report, NOBODY for a bolt from out of sight
    action: Action
    place: Place  # of the racer who moved, after the move
    facing: int
    victim: int | None = None
    range: int = 0  # squares to the victim, or to whatever stopped the shot
    no_room: bool = False  # the crate's gauge was already full
    is_heard_only: bool = False  # in a report: its place is where the sound came from
    by: Cause | None = None  # of an attack or a hit, in tactics

    @property
    def impact(self) -> Place:
        return self.place if self.is_heard_only else self.ahead(self.range)

    def ahead(self, squares: int) -> Place:
        return beyond(self.place, self.facing, squares)


def events_of(move: Move) -> Iterator[Event]:
    """Lists what happened in the first game of a batch."""
    seat, before, after, outcome = move
    action, arena = Action(int(outcome.action[0])), after.arena
    place = arena.place_of(after.squares[0, seat])
    event = Event(Kind.STEP, seat, action, place, int(after.facing[0, seat]))

    if after.options.is_tactics:
        yield from _from_records(move)
    else:
        yield from _from_outcome(move, event)
    if outcome.took_gem[0]:
        yield event._replace(kind=Kind.GEM)
    if (winner := int(after.winner[0])) != before.winner[0]:
        yield event._replace(kind=Kind.WIN, seat=winner)


def _from_records(move: Move) -> Iterator[Event]:
    action = Action(int(move.outcome.action[0]))
    for kind, games, *values, by in move.outcome.records:
        if games[0] == 0:
            seat, square, facing, victim, distance = (int(np.ravel(each)[0]) for each in values)
            place = move.after.arena.place_of(square)
            struck = None if victim == terms.NOBODY else victim
            yield Event(kind, seat, action, place, facing, struck, distance, by=by)


def _from_outcome(move: Move, event: Event) -> Iterator[Event]:
    seat, before, after, outcome = move
    action, place, arena = event.action, event.place, after.arena
    if action in terms.STEPS:
        yield event._replace(kind=Kind.BUMP) if outcome.bumped[0] else event
    elif action in (Action.LEFT, Action.RIGHT):
        yield event._replace(kind=Kind.TURN)
    elif action is Action.FIRE and not outcome.fired[0]:
        yield event._replace(kind=Kind.EMPTY)
    elif (victim := int(outcome.victim[0])) != terms.NOBODY:
        x, y = arena.place_of(before.squares[0, victim])
        kind = Kind.KILL if outcome.destroyed[0] else Kind.HIT
        distance = abs(x - place[0]) + abs(y - place[1])
        yield event._replace(kind=kind, victim=victim, range=distance)
        if outcome.stole[0]:
            yield event._replace(kind=Kind.PLUNDER, victim=victim, range=distance)
    elif action is Action.FIRE:
        to_wall = int(arena.clear_run[after.pose(seat)[0]]) + 1
        to_mates = filter(None, after.ranges_to_racers(seat)[0].tolist())
        yield event._replace(kind=Kind.MISS, range=min(to_mates, default=to_wall))

    if outcome.crate[0] != terms.NOWHERE:
        gauge = after.options.crate_kinds[outcome.crate[0]].gauge
        is_full = getattr(before, gauge)[0, seat] == GAUGES[gauge]
        yield event._replace(kind=Kind(gauge), no_room=bool(is_full))
