"""Makes each turn's `Report` for one seat, leaving out what that seat could not know."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.wars.knowledge.field_of_view import field_of_view
from game.wars.knowledge.report import Report, Score, Sighting, Threat, bearing_of_shooter
from game.wars.rules.events import SHOTS, Event, events_of
from game.wars.rules.snapshot import Place, Racer, Snapshot, beyond, bounds_of, snapshot
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import MAX_SHIELD, NOBODY, NORTH, STEPS, Action, Kind

Places = dict[int | None, Place]  # by seat
Sightings = list[Sighting | None]


class Happening(NamedTuple):
    """The truth about some moves, which is worked out once for all the seats."""

    board: Board
    moves: Sequence[Move]
    after: Snapshot
    events: list[Event]
    had: list[int]  # by seat, in the classic style

    @classmethod
    def of(cls, board: Board, moves: Sequence[Move]) -> "Happening":
        events = [event for each in moves for event in events_of(each)]
        return cls(
            board,
            moves,
            snapshot(board),
            events,
            [] if board.options.is_tactics else board.rivals_had(),
        )


class Reporter:
    """Reports what a seat hears, and what it sees or has on its radar before or after its move."""

    def __init__(self, board: Board, seat: int, knows_all: bool = False) -> None:
        self.board = snapshot(board)  # as of the latest report
        self._seat, self._knows_all = seat, knows_all
        self._sees_all = knows_all or board.options.rule_set.is_stage
        self._threats: tuple[Threat, ...] = ()
        self.report = self._report(Happening.of(board, ()))

    def follow(self, moves: Sequence[Move]) -> Report:
        return follow_all([self], moves)[0]

    def _report(self, happening: Happening) -> Report:
        seat, before, (board, moves, after, events, _) = self._seat, self.board, happening
        fell_at = {event.victim: event.impact for event in events if event.kind is Kind.KILL}
        you = after.racers[seat]
        fatal = (m for m in moves if m.after.deaths[0, seat] > m.before.deaths[0, seat])
        listener = snapshot(next(fatal).before).racers[seat] if seat in fell_at else you
        poses = dict.fromkeys((r.place, r.facing) for r in (you, listener, before.racers[seat]))
        self._fields = fields = [field_of_view(board.arena, *pose) for pose in poses]
        knows, sees = self._knows, self._sees

        began, ended = self._sightings(happening, fell_at)
        things, old_things = ((*b.crates, b.gem) for b in (after, before))
        crates = [place if place and knows(place) else None for place in things[:-1]]
        gem = after.gem if after.gem and sees(after.gem) else None  # the radar never shows it
        box = after.boxes[seat] if after.boxes else None
        parts = [part for field in fields if box and (part := field.part_on_radar(box))]
        earlier_threats = () if seat in fell_at else [threat.seat for threat in self._threats]
        self.board = after
        self._threats = threats = tuple(self._threats_in(happening, earlier_threats))
        return Report(
            board.arena,
            board.options,
            seat,
            after.turn,
            after.turn != before.turn,
            after.winner,
            you,
            listener,
            scores=tuple(Score(r.gems, r.kills, r.deaths) for r in after.racers),
            before=tuple(began),
            racers=tuple(ended),
            crates=tuple(crates),
            gem=gem,
            appeared=frozenset(
                p for p, old in zip((*crates, gem), old_things, strict=True) if p and p != old
            ),
            box=bounds_of(parts) if parts else None,
            events=tuple(each for event in events for each in self._as_noticed(event, you)),
            threats=threats,
            box_on_radar=bool(box and fields[0].has_box_on_radar(box)),
            gem_degrees=fields[0].degrees_to(gem) if gem else None,
            board=after if self._knows_all else None,
        )

    def _sightings(self, happening: Happening, fell_at: Places) -> tuple[Sightings, Sightings]:
        """By seat: as these moves began, and as they ended."""
        began, ended, knows = [], [], self._knows
        pairs = zip(self.board.racers, happening.after.racers, strict=True)
        for other, (first, last) in enumerate(pairs):
            is_mate = other in happening.board.options.sides[self._seat]
            is_followed = is_mate or knows(first.place) or knows(fell_at.get(other, last.place))
            is_found = is_mate or knows(last.place) if other in fell_at else is_followed
            began.append(self._sighting(first) if is_followed else None)
            ended.append(self._sighting(last) if is_found else None)
        return began, ended

    def _knows(self, place: Place) -> bool:
        return any(field.has_on_radar(place) for field in self._fields) or self._sees(place)

    def _sees(self, place: Place) -> bool:
        return self._sees_all or any(field.sees(place) for field in self._fields)

    def _sighting(self, racer: Racer) -> Sighting:
        is_seen = racer.shield < MAX_SHIELD and self._sees(racer.place)
        return Sighting(
            racer.x, racer.y, racer.facing, racer.aimed, racer.shield if is_seen else MAX_SHIELD
        )

    def _as_noticed(self, event: Event, you: Racer) -> Iterator[Event]:
        if self._seat in (event.seat, event.victim):
            yield event
        elif event.kind in (*SHOTS, Kind.PLUNDER):
            yield from self._flight_as_noticed(event, you)
        elif event.kind is Kind.STEP:
            left = beyond(event.place, event.facing + STEPS[event.action], -1)
            if self._knows(event.place) or self._knows(left):
                yield event
        elif self._knows(event.place):
            if event.kind is not Kind.EMPTY:  # another's gauges do not show
                yield event._replace(no_room=False)
        elif event.kind in (Kind.GEM, Kind.WIN):
            yield as_heard(event, you)

    def _flight_as_noticed(self, event: Event, you: Racer) -> Iterator[Event]:
        """Of a bolt between others, only the stretch that shows is given. A kill is heard."""
        last = event.range - (event.victim is None)
        known = [step for step in range(last + 1) if self._knows(event.ahead(step))]
        is_heard = event.kind in (Kind.KILL, Kind.PLUNDER)
        if known:
            first, sees_end = max(known[0] - 1, 0), known[-1] == last
            seen = event._replace(
                seat=event.seat if known[0] == 0 or (is_heard and sees_end) else NOBODY,
                place=event.ahead(first),
                range=(event.range if sees_end else known[-1] + 1) - first,
            )
            if sees_end:
                yield seen
                return
            if event.kind in SHOTS:
                yield seen._replace(kind=Kind.MISS, victim=None)
        if is_heard:
            yield as_heard(event, you)

    def _threats_in(self, happening: Happening, earlier_threats: Sequence[int]) -> Iterator[Threat]:
        you, had = self.board.racers[self._seat], happening.had
        for seat, racer in enumerate(self.board.racers):
            if had[seat] == self._seat and self.board.winner is None:
                distance = abs(racer.x - you.x) + abs(racer.y - you.y)
                bearing = bearing_of_shooter(racer.facing, you.facing)
                yield Threat(seat, bearing, distance, seat not in earlier_threats)


def follow_all(reporters: Sequence[Reporter], moves: Sequence[Move]) -> list[Report]:
    happening = Happening.of(moves[-1].after, moves)
    for reporter in reporters:
        reporter.report = reporter._report(happening)
    return [reporter.report for reporter in reporters]


def as_heard(event: Event, you: Racer) -> Event:
    source = you.place if event.kind is Kind.WIN else event.impact
    return event._replace(
        action=Action.WAIT, place=source, facing=NORTH, range=0, is_heard_only=True
    )
