"""One hosted game: takes people's moves, keeps the clock, and tells each seat what it may know."""

import math

from engine.input.repeat import Repeater
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import seen_by
from game.wars.knowledge.report import Report
from game.wars.knowledge.reporting import Reporter, follow_all
from game.wars.network import messages
from game.wars.network.checking import as_sent
from game.wars.network.members import Member
from game.wars.options import Options
from game.wars.playing import recording
from game.wars.playing.history import History
from game.wars.playing.pacing import Live, Turns
from game.wars.playing.race import Race
from game.wars.playing.referee import Referee
from game.wars.rules.state import Move
from game.wars.rules.terms import Action

MOST_MISSED = 3  # turns running, after which the pilot takes a seat
PILOTS_TURN = 0.1  # seconds, when people are watching but none is playing


class Contest:
    def __init__(self, options: Options, race: Race, turn_limit: float, wins: list[int]) -> None:
        tape, history = recording.blank_tape(options, race.board), History.blank(len(wins), wins)
        self.referee = Referee(race, tape, history, self._report)
        self._options, self._is_live = options, options.match.is_live
        self._turn_limit = 0 if self._is_live else turn_limit
        # The seats whose people are playing. Their keys repeat at their own screens, not here.
        self._present: dict[int, Repeater[Action]] = {}
        self._pacing = (
            Live(self.referee, self._present, options.turn_ms / 1000)
            if self._is_live
            else Turns(self.referee, self._present)
        )
        self._reporters: dict[Member, list[Reporter]] = {}
        self._missed = dict.fromkeys(options.match.people, 0)
        self._asked: dict[Member, int] = {}  # the last turn that each was asked to move on
        self._waiting: messages.Waiting | None = None
        self._turn_began = (0, -math.inf)  # which turn, and when

    @property
    def turn(self) -> int:
        return self.referee.tape.ticks + 1

    @property
    def next_due(self) -> float:
        """When the live clock ends this turn."""
        return math.inf if self._pacing.count else self._pacing.ends

    def seat(self, member: Member, now: float) -> None:
        """Starts someone off, at the beginning or on their return."""
        if not self._present:
            self._turn_began = self.turn, now
        self._reporters[member] = [Reporter(self.referee.board, seat) for seat in member.seats]
        self._asked.pop(member, None)
        self._waiting = None
        for seat in member.seats:
            self._take_back(seat)
        start = messages.start_of(self.referee.board, member.seats[0])
        start.turn_ms, start.turn_limit = self._options.turn_ms, self._turn_limit
        member.send(start)
        member.send(messages.Reports([as_sent(each.report) for each in self._reporters[member]]))

    def unseat(self, member: Member) -> None:
        self._reporters.pop(member, None)
        for seat in member.seats:
            self._present.pop(seat, None)

    def move(self, seat: int, move: messages.Move, now: float) -> None:
        self._take_back(seat)
        if self._is_live or move.turn == self.turn:
            self._pacing.press(seat, Action[move.action.upper()], now)
        self._announce(now)

    def update(self, now: float) -> None:
        self._pacing.update(now)
        turn, began = self._turn_began
        if turn == self.turn and not self._is_live:
            if self._present and self._turn_limit and now >= began + self._turn_limit:
                self._time_out(now)
            elif not self._present and self._reporters and now >= began + PILOTS_TURN:
                self.referee.end_turn({}, now)
        self._announce(now)

    def ending(self) -> messages.End:
        tape = self.referee.tape
        winner = tape.result["winner"] if tape.result else None
        return messages.End(winner, tape.ticks, tape.replay(), self.referee.history)

    def _take_back(self, seat: int) -> None:
        self._missed[seat] = 0
        self._present.setdefault(seat, Repeater(0, 0))

    def _time_out(self, now: float) -> None:
        for seat in self._pacing.awaited:
            self._pacing.press(seat, Action.WAIT, now)
            self._missed[seat] += 1
            if self._missed[seat] >= MOST_MISSED:
                del self._present[seat]

    def _announce(self, now: float) -> None:
        """Says whatever has changed of who is awaited, and asks for this turn's moves."""
        if self.referee.tape.result:
            return
        turn, count = self.turn, self._pacing.count
        if self._turn_began[0] != turn:
            self._turn_began = turn, now
        away = tuple(seat for seat in self._missed if seat not in self._present)
        awaited = tuple(sorted(self._pacing.awaited))
        waiting = messages.Waiting(0 if self._is_live else turn, awaited, away, count)
        has_changed, self._waiting = waiting != self._waiting, waiting
        for member in self._reporters:
            if has_changed:
                member.send(waiting)
            if member.is_guest and not count and self._asked.get(member) != turn:
                self._asked[member] = turn
                seen = seen_by(look(self.referee.board, member.seats[0]))
                member.send(messages.YourMove(turn, seen))

    def _report(self, moves: list[Move], now: float) -> None:
        reporters = [reporter for own in self._reporters.values() for reporter in own]
        earlier = {reporter: reporter.report for reporter in reporters}
        follow_all(reporters, moves)
        for member, own in self._reporters.items():
            if any(_is_news(each.report, earlier[each]) for each in own):
                member.send(messages.Reports([as_sent(each.report) for each in own]))


def _is_news(report: Report, earlier: Report) -> bool:
    """A message about nothing would still tell that someone out of sight had moved."""
    threats, earlier_threats = ([threat.seat for threat in r.threats] for r in (report, earlier))
    return (
        bool(report.is_new_turn or report.events or report.appeared) or threats != earlier_threats
    )
