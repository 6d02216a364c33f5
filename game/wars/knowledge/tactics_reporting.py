"""A seat's reports in tactics, where it also knows the danger and whoever gives itself away."""

from collections.abc import Iterator, Sequence

from game.wars.knowledge import awareness
from game.wars.knowledge.report import Report, Sighting, Threat, bearing_of_shooter
from game.wars.knowledge.reporting import Happening, Places, Reporter, Sightings, as_heard
from game.wars.rules.events import Event
from game.wars.rules.hulls import MINE_SHOWS, NEAR
from game.wars.rules.optics import relative
from game.wars.rules.snapshot import Place, Racer, beyond, places_of
from game.wars.rules.state import Board
from game.wars.rules.tactics.moves import possible_moves
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import AHEAD, BEHIND, STEPS, TO_LEFT, TO_RIGHT, Action, Cause, Kind

NOTICED_BY_ALL = (Kind.LOCK, Kind.BURST)
HEARD_BY_ALL = (Kind.KILL, Kind.PLUNDER, Kind.GEM, Kind.WIN)


def reporter_for(board: Board, seat: int, knows_all: bool = False) -> Reporter:
    return (TacticsReporter if board.options.is_tactics else Reporter)(board, seat, knows_all)


class TacticsReporter(Reporter):
    _known: Sequence[bool] = ()  # by seat, as of the latest report

    def _report(self, happening: Happening) -> Report:
        board, after = self._board_of(happening), happening.after
        report = super()._report(happening)
        mines = places_of(board.arena, awareness.mines_known(board, self._seat)[0])
        can_make = possible_moves(board, self._seat)[0]
        is_taken = report.options.rule_set.is_stage and report.you.gems
        return report._replace(
            gem=None if is_taken else report.gem,
            danger=after.danger,
            drums=after.drums,
            mines=after.mines if self._knows_all else tuple(filter(None, mines)),
            refused=tuple(action for action in Action if not can_make[action]),
        )

    def _sightings(self, happening: Happening, fell_at: Places) -> tuple[Sightings, Sightings]:
        """One that comes to be known starts from where it was only if it came by a step."""
        board, earlier = self._board_of(happening), self._known
        self._arena = board.arena
        is_sensed = awareness.sensed(board, self._seat)[0].tolist()
        is_sensed[self._seat] = True
        racers = list(zip(self.board.racers, happening.after.racers, strict=True))
        self._known = known = [
            sensed or (last.shield > 0 and self._knows(last.place))
            for sensed, (_, last) in zip(is_sensed, racers, strict=True)
        ]
        began: Sightings = []
        for seat, (first, last) in enumerate(racers):
            was_known = bool(earlier and earlier[seat]) or (
                first.shield and self._knows(first.place)
            )
            if was_known:
                began.append(self._sighting(first))
            else:
                began.append(self._sighting(last) if known[seat] and seat not in fell_at else None)
        ended = [
            self._sighting(last) if known[seat] else None for seat, (_, last) in enumerate(racers)
        ]
        self._occupied = {(each.x, each.y) for each in ended if each}
        self._occupied |= {fell_at[s] for s, first in enumerate(began) if first and s in fell_at}
        self._occupied.update(filter(None, self.board.drums))
        return began, ended

    def _sighting(self, racer: Racer) -> Sighting:
        return Sighting(*(getattr(racer, name) for name in Sighting._fields))

    def _as_noticed(self, event: Event, you: Racer) -> Iterator[Event]:
        def is_known(place: Place) -> bool:
            return _apart(place, you.place) <= NEAR or place in self._occupied or self._knows(place)

        if self._seat in (event.seat, event.victim) or event.kind in NOTICED_BY_ALL:
            yield event
        elif event.kind is Kind.MINE:
            if self._knows_all or _apart(event.place, you.place) <= MINE_SHOWS:
                yield event
        elif event.kind is Kind.ATTACK and event.by is not Cause.PARRY:
            yield event if is_known(event.impact) else self._unstopped(event)
        elif is_known(event.place) or is_known(_came_from(event)):
            yield event
        elif event.kind in HEARD_BY_ALL:
            yield as_heard(event, you)

    def _unstopped(self, attack: Event) -> Event:
        """As it would look with nobody in its way. Where a rammer stops is known to all."""
        if attack.by is Cause.SHELL:
            return attack
        if attack.by is Cause.RAM:
            stop = self.board.racers[attack.seat].place
            return attack._replace(range=min(_apart(attack.place, stop), attack.range))
        distance = 1
        while self._arena.is_open[beyond(attack.place, attack.facing, distance)[::-1]]:
            distance += 1
        return attack._replace(range=distance)

    def _threats_in(self, happening: Happening, earlier_threats: Sequence[int]) -> Iterator[Threat]:
        board, you = self._board_of(happening), self.board.racers[self._seat]
        has_you = awareness.threats_to(board, self._seat)[0] & (self.board.winner is None)
        for seat in has_you.nonzero()[0].tolist():
            racer = self.board.racers[seat]
            bearing = bearing_of_shooter(racer.facing, you.facing)
            if (hull := board.options.seat_hulls[seat]).is_lobbed or hull.goes_through:
                ahead, right = relative(you.facing, racer.x - you.x, racer.y - you.y)
                ways = {AHEAD: ahead, TO_RIGHT: right, BEHIND: -ahead, TO_LEFT: -right}
                bearing = max(ways, key=ways.__getitem__)
            yield Threat(seat, bearing, _apart(racer.place, you.place), seat not in earlier_threats)

    @staticmethod
    def _board_of(happening: Happening) -> TacticsBoard:
        assert isinstance(happening.board, TacticsBoard)
        return happening.board


def _apart(first: Place, second: Place) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def _came_from(event: Event) -> Place:
    """Whoever is seen to leave a square is seen to step onto the next."""
    if event.kind is not Kind.STEP:
        return event.place
    return beyond(event.place, event.facing + STEPS[event.action], -1)
