"""Makes each turn's `Report` for one seat, leaving out what that seat could not know."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from game.wars.knowledge.field_of_view import field_of_view
from game.wars.knowledge.report import Report, Score, Sighting, Threat, bearing_of_shooter
from game.wars.rules.arena import IN_VIEW_BIT
from game.wars.rules.events import SHOTS, Event, Kind, events_of
from game.wars.rules.moves import move
from game.wars.rules.snapshot import Place, Racer, snapshot
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import GEM, MAX_SHIELD, NORTH, Action


class Reporter:
    """Reports what a seat hears, and what it sees or has on its radar before or after its move."""

    def __init__(self, board: Board, seat: int, knows_all: bool = False) -> None:
        self.board = snapshot(board)  # as of the latest report
        self._seat, self._knows_all = seat, knows_all
        self._threats: tuple[Threat, ...] = ()
        self.report = self._report(board, ())

    def follow(self, moves: Sequence[Move]) -> Report:
        self.report = self._report(moves[-1].after, moves)
        return self.report

    def _report(self, board: Board, moves: Sequence[Move]) -> Report:
        seat, before, after = self._seat, self.board, snapshot(board)
        events = [event for each in moves for event in events_of(each)]
        fell_at = {event.victim: event.impact for event in events if event.kind is Kind.KILL}
        you = after.racers[seat]
        fatal = (m for m in moves if m.outcome.destroyed[0] and m.outcome.victim[0] == seat)
        listener = snapshot(next(fatal).before).racers[seat] if seat in fell_at else you
        poses = dict.fromkeys((r.place, r.facing) for r in (you, listener, before.racers[seat]))
        self._fields = fields = [field_of_view(board.arena, *pose) for pose in poses]
        self._knows = knows = cache(self._knows_of)
        self._sees = sees = cache(self._sees_now)

        began, ended = [], []
        for other, (first, last) in enumerate(zip(before.racers, after.racers, strict=True)):
            is_mate = other in board.match.sides[seat]
            is_followed = is_mate or knows(first.place) or knows(fell_at.get(other, last.place))
            is_found = is_mate or knows(last.place) if other in fell_at else is_followed
            began.append(self._sighting(first) if is_followed else None)
            ended.append(self._sighting(last) if is_found else None)
        things, old_things = ((*b.round_crates, *b.shield_crates, b.gem) for b in (after, before))
        crates = [place if knows(place) else None for place in things[:-1] if place]
        gem = after.gem if after.gem and sees(after.gem) else None  # the radar never shows it
        box = after.boxes[seat] if after.boxes else None
        shows_box = box and any(field.has_box_on_radar(box, even_a_sliver=True) for field in fields)
        earlier_threats = () if seat in fell_at else [threat.seat for threat in self._threats]
        self.board = after
        self._threats = threats = tuple(self._threats_on(board, earlier_threats))
        gem_view = board.arena.view(board.pose(seat), board.squares[:, GEM:])[0, 0]
        return Report(
            board.arena,
            board.match,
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
            box=box if shows_box else None,
            events=tuple(filter(None, (self._as_noticed(event, you) for event in events))),
            threats=threats,
            way_out=way_out(board, seat) if threats else None,
            box_on_radar=bool(box and fields[0].has_box_on_radar(box)),
            gem_in_view=bool(gem and gem_view & IN_VIEW_BIT) or you.place == after.gem,
        )

    def _knows_of(self, place: Place) -> bool:
        return any(field.has_on_radar(place) for field in self._fields) or self._sees(place)

    def _sees_now(self, place: Place) -> bool:
        return self._knows_all or any(field.sees(place) for field in self._fields)

    def _sighting(self, racer: Racer) -> Sighting:
        is_seen = racer.shield < MAX_SHIELD and self._sees(racer.place)
        return Sighting(
            racer.x, racer.y, racer.facing, racer.aimed, racer.shield if is_seen else MAX_SHIELD
        )

    def _as_noticed(self, event: Event, you: Racer) -> Event | None:
        """A bolt that is seen anywhere on its way gives away where it was fired from."""
        places = [event.place]
        if event.kind in (*SHOTS, Kind.PLUNDER):
            places += map(event.ahead, range(1, event.range + (event.victim is not None)))
        elif event.kind is Kind.STEP:
            places.append(event.ahead(-1 if event.action is Action.FORWARD else 1))
        if self._seat in (event.seat, event.victim) or any(map(self._knows, places)):
            return event
        if event.kind not in (Kind.KILL, Kind.GEM, Kind.PLUNDER, Kind.WIN):
            return None
        source = you.place if event.kind is Kind.WIN else event.impact
        return event._replace(action=Action.WAIT, place=source, facing=NORTH, is_heard_only=True)

    def _threats_on(self, board: Board, earlier_threats: Sequence[int]) -> Iterator[Threat]:
        you, racers = self.board.racers[self._seat], self.board.racers
        has_rival_player = any(seat != self._seat for seat in board.match.players)
        if self.board.winner is None and (has_rival_player or any(racer.aimed for racer in racers)):
            for seat in board.threats_to(self._seat)[0].nonzero()[0].tolist():
                distance = abs(racers[seat].x - you.x) + abs(racers[seat].y - you.y)
                bearing = bearing_of_shooter(racers[seat].facing, you.facing)
                yield Threat(seat, bearing, distance, seat not in earlier_threats)


def way_out(board: Board, seat: int) -> Action | None:
    """A step after which no racer has this seat, if there is one."""
    for action in (Action.FORWARD, Action.BACK):
        after, _ = move(board, seat, np.array([action], np.int8))
        if not after.threats_to(seat).any():
            return action
    return None
