"""One game. It takes its members' moves, plays them, and tells each member what it may know."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.stopwatch import part
from game.common.runs.rules import TURNS
from game.common.runs.tape import Tape
from game.wars import messages
from game.wars.knowledge.further import seen_by
from game.wars.knowledge.reporting import Reporter, follow_all
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match import recording, stand_in
from game.wars.match.bots import Bot
from game.wars.match.pacing import Live, Turns
from game.wars.match.spreading import A_SHIP, NOW, REPORTING, SHOWING, Spread
from game.wars.match.world import World, decision, moves_of_turn
from game.wars.rules.events import events_of
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import CLASSIC, NOBODY, TACTICS, Action, Kind
from game.wars.rules.turns import move

MOST_MISSED = 3  # turns running, after which a stand-in takes a seat
PILOTS_TURN = {CLASSIC: 0.1, TACTICS: 0.4}  # seconds, when people are only watching
SECONDS_FOR_A_BOT = 3  # to start. After that people play on, and its seat waits until it has


@dataclass(eq=False)
class Member:
    """The people at one screen, a guest or a bot."""

    link: messages.Link | None  # None after a drop
    seats: tuple[int, ...] = ()
    has_screen: bool = True  # so it is sent reports
    is_asked: bool = False  # for each move, with an observation
    knows_all: bool = False  # it only looks on

    def send(self, message: messages.Message) -> None:
        if self.link:
            self.link(message)


def _post(inbox: deque[tuple[int, messages.Move]], seat: int, chosen: messages.Move) -> None:
    inbox.append((seat, chosen))


class Match:
    def __init__(
        self,
        world: World,
        bots: Mapping[int, Bot] | None = None,
        turn_limit: float = 0,
        history: messages.History | None = None,
        tape: Tape[Board] | None = None,
        is_local: bool = False,
    ) -> None:
        """A bot's seat that is given no bot, as when a save is continued, goes to the pilot.

        If it `is_local`, it is updated by a window's frames, and spreads each turn over a few.
        """
        self.options = options = world.board.options
        self.world = world  # as the last whole turn left it
        self.tape = tape or recording.blank_tape(world.board)
        self.history = history or recording.blank_history([0] * len(options.seats))
        self.ending: messages.End | None = None
        self.on_turn: Callable[[Sequence[Move]], object] = len  # is given each turn's moves
        self.claimed: set[int] = set()  # the seats that are people's. The pilot has any others
        self.stood_in: tuple[int, ...] = ()  # those that were away for the last turn
        self.is_paused = False
        self.longest = math.inf  # turns, after which it ends unfinished
        self._turn_limit = 0 if options.is_live else turn_limit
        watched = options.turn_seconds or 1 / TURNS.ticks_a_second
        pilots_turn = PILOTS_TURN[options.style]
        if options.is_tactics:
            watched = max(watched, pilots_turn)
        self.pacing = (
            Live(options.turn_seconds)
            if options.is_live and options.people
            else Turns(self._turn_limit, pilots_turn if options.people else watched)
        )
        self._inbox: deque[tuple[int, messages.Move]] = deque()
        self.last_turns: deque[Sequence[Move]] = deque(maxlen=messages.RECAP_TURNS)
        self._moves: list[Move] = []  # of this turn so far
        self._rest: Spread | None = None  # of this turn, once it is closed
        self._spreads = is_local and not isinstance(self.pacing, Live)
        self._pilots: dict[int, Action] | None = None  # moves that it has chosen for this turn
        self._reporters: dict[Member, list[Reporter]] = {}
        self._asked: dict[Member, int] = {}  # the last turn that each was asked to move on
        self._present: set[int] = set()  # the seats whose people are playing
        self._expected: set[int] = set()  # those, and the bots that are worth waiting for
        self._missed = Counter[int]()
        self._waiting: messages.Waiting | None = None  # as it was last said
        self._began = math.inf
        self._bots = {
            Member(bot.hear, (seat,), has_screen=False, is_asked=True): bot
            for seat, bot in (bots or {}).items()
        }
        for member, bot in self._bots.items():
            # Not `self.hand_in`: that cycle would keep a league's finished games in memory.
            bot.sit(partial(_post, self._inbox, member.seats[0]), self.tape.seed)
            self.connect(member, -math.inf)

    @property
    def board(self) -> Board:
        return self._moves[-1].after if self._moves else self.world.board

    @property
    def turn(self) -> int:
        return int(self.world.board.turn[0])

    @property
    def out(self) -> set[int]:
        """The seats that are destroyed for good, and so are never waited for."""
        if self.options.rule_set.returns:
            return set()
        return set(self.world.board.deaths[0].nonzero()[0].tolist())

    @property
    def away(self) -> tuple[int, ...]:
        """The seats that stand-ins are flying."""
        return tuple(sorted(self.claimed - self._present))

    @property
    def is_deserted(self) -> bool:
        return bool(self.claimed and not self._present)

    def pause(self, now: float) -> None:
        self.is_paused = True
        self.pacing.pause(now, self.options.people if self.options.is_live else ())

    def connect(self, member: Member, now: float, recaps: int = 0) -> None:
        """At the start, or on its return. It is first shown the last `recaps` turns again."""
        if self._spreads:
            self.finish_turn()
        if self.options.people and not self._present:
            self.pacing.began = now
        board, turns = recording.last_turns(self.tape, recaps) or (self.board, [])
        seats = member.seats if member.has_screen else ()
        self._reporters[member] = own = [
            reporter_for(board, seat, member.knows_all) for seat in seats
        ]
        self._asked.pop(member, None)
        self._waiting = None
        for seat in member.seats:
            self._take_back(seat)
        start = start_of(board, member.seats[0], self._turn_limit)
        member.send(start._replace(other_seats=member.seats[1:]))
        if own:
            member.send(messages.Reports([reporter.report for reporter in own]))
        for moves in turns:
            member.send(messages.Reports(follow_all(own, moves)))

    def disconnect(self, member: Member) -> None:
        self._reporters.pop(member, None)
        self._present -= set(member.seats)

    def hand_in(self, seat: int, chosen: messages.Move) -> None:
        """It plays nothing, and any thread may call it."""
        _post(self._inbox, seat, chosen)

    def update(self, now: float) -> None:
        """Plays whatever is due, and then says who is awaited."""
        while self.step(now):
            pass
        if not (self.ending or self._rest):
            self._announce()

    @part("rules")
    def step(self, now: float) -> bool:
        """Plays one move at most, and returns whether there may be more to do."""
        self._began = min(self._began, now)
        if self._rest and self._spreads:
            return self.go_on(now)
        if self._rest:
            self._rest.step()
            self._rest = None if self._rest.is_done else self._rest
        elif self.ending:
            return False
        elif key := self.pacing.next_key():
            self._play_at_once(*key)
        elif self._inbox:
            self._take(*self._inbox.popleft())
        else:
            return self._close_if_due(now)
        return True

    @part("rules")
    def go_on(self, now: float) -> bool:
        """Plays this frame's share of a turn that is under way, and returns whether it is over."""
        if self._rest:
            self._rest.go_on(now)
            self._rest = None if self._rest.is_done else self._rest
        return not self._rest

    @part("rules")
    def finish_turn(self) -> None:
        if rest := self._rest:
            self._rest = None
            rest.finish()

    def think(self) -> dict[int, Action]:
        """The pilot chooses for every person's seat, once in a turn."""
        self.finish_turn()
        if self._pilots is None:
            self._pilots, memories = {}, list(self.world.memories)
            for seat in self.options.people:
                action, memories[seat] = decision(self.world, self.board, seat)
                self._pilots[seat] = Action(int(action[0]))
            self.world = replace(self.world, memories=tuple(memories))
        return self._pilots

    def begin_turn(self, chosen: Mapping[int, Action] | None = None) -> None:
        """With no clock: it waits for the bots, and the pilot plays whoever else has no move."""
        self.finish_turn()
        chosen = (self._pilots or {}) | dict(chosen or {})
        for member, bot in self._bots.items():
            if not bot.has_forfeited:
                self._ask(member)
            chosen[member.seats[0]] = bot.answer()
        self._inbox.clear()
        self.pacing.chosen = {}
        self._rest = None if self.ending else Spread(self._rest_of_turn(chosen))

    def play_turn(self, chosen: Mapping[int, Action] | None = None) -> list[Move]:
        self.begin_turn(chosen)
        self.finish_turn()
        return list(self.last_turns[-1])

    def play_out(self) -> Iterator[list[Move]]:
        """Yields each turn's moves."""
        self.longest = TURNS.tick_limit
        while not self.ending:
            yield self.play_turn()

    def end(self) -> None:
        """If need be unfinished. Everyone gets the replay, and with it the seed."""
        if not self.ending:
            winner = self.tape.result["winner"] if self.tape.result else None
            self.ending = messages.End(winner, self.tape.ticks, self.tape.replay(), self.history)
            for member in self._reporters:
                member.send(self.ending)

    def _take_back(self, seat: int) -> None:
        if seat in self.options.people:
            self.claimed.add(seat)
            self._present.add(seat)
            del self._missed[seat]

    def _take(self, seat: int, chosen: messages.Move) -> None:
        self._take_back(seat)
        if chosen.action not in (None, *self.options.actions):  # a move of the other style
            chosen = chosen._replace(action=Action.WAIT)
        if isinstance(self.pacing, Live) or chosen.turn == self.turn:
            self.pacing.hand_in(seat, chosen.action)

    def _play_at_once(self, seat: int, action: Action) -> None:
        self._moves.append(move(self.board, seat, np.array([action], np.int8)))
        self._send(self._reports_of(self._moves[-1:]))
        if self.board.winner[0] != NOBODY:
            self._rest = Spread(self._rest_of_turn({}))

    def _close_if_due(self, now: float) -> bool:
        """A game at turns stands still while all of its people are away."""
        is_patient = not self.options.people or now < self._began + SECONDS_FOR_A_BOT
        bots = {m.seats[0]: bot.has_started or is_patient for m, bot in self._bots.items()}
        flying = self._present - self.out
        self._expected = flying | {seat for seat, is_awaited in bots.items() if is_awaited}
        if self.is_paused or (self.is_deserted and not self.options.is_live):
            self.pacing.began = now
            return False
        if not self.pacing.is_due(now, self._expected, bool(flying)):
            return False
        chosen = dict.fromkeys((*self._present, *bots), Action.WAIT)
        chosen |= {seat: stand_in.move_for(self.board, seat) for seat in self.away}
        chosen |= self.pacing.chosen
        self.stood_in = self.away
        self._missed.update(self.pacing.awaited(flying))
        self._present = {seat for seat in self._present if self._missed[seat] < MOST_MISSED}
        self._rest = Spread(self._rest_of_turn(chosen))
        self.pacing.begin_turn(now)
        return True

    def _rest_of_turn(self, chosen: Mapping[int, Action]) -> Iterator[float]:
        """Plays every seat that has not moved: as chosen for it, or else as its mind decides."""
        moved = [each.seat for each in self._moves]
        order = [seat for seat in self.options.players if seat not in moved] if moved else None
        actions = {seat: np.array([action], np.int8) for seat, action in chosen.items()}
        world = before = replace(self.world, board=self.board)
        for world, played in moves_of_turn(before, actions, order):  # noqa: B007
            self._moves.append(played)
            if self._spreads and played.seat in self.options.people:
                self._show_early(played)
            if (count := len(self._moves)) < len(self.options.seats):
                yield NOW if count < len(self.options.players) else A_SHIP[self.options.is_tactics]
        yield REPORTING
        moves, is_news = self._moves, before.board.winner[0] == NOBODY
        reports = self._reports_of(moves[len(moved) :]) if is_news and moves[len(moved) :] else []
        if self._spreads:  # elsewhere a member may come or go between two steps
            yield SHOWING
        self._moves, self._pilots = [], None
        self.world = world
        self.last_turns.append(moves)
        self.tape.add(recording.command_of(moves), world.board)
        self.history = recording.history_after(self.history, moves, self.stood_in)
        self.on_turn(moves)
        self._send(reports)
        if self.tape.result or self.tape.ticks >= self.longest:
            self.end()

    def _show_early(self, played: Move) -> None:
        """Not after a kill in this turn, since a victim's own move may begin on its new square."""
        if any(hit.kind is Kind.KILL for each in self._moves[:-1] for hit in each.hits()):
            return
        if event := next(events_of(played), None):
            for member, own in self._reporters.items():
                if own and event.seat == played.seat and played.seat in member.seats:
                    member.send(messages.OwnMove(event))

    @part("scene")
    def _reports_of(self, moves: list[Move]) -> list[tuple[Member, messages.Reports]]:
        """A message about nothing would still tell that someone out of sight had moved."""
        earlier = {each: each.report for own in self._reporters.values() for each in own}
        if earlier:
            follow_all(list(earlier), moves)
        return [
            (member, messages.Reports([each.report for each in own]))
            for member, own in self._reporters.items()
            if any(each.report.is_news_after(earlier[each]) for each in own)
        ]

    def _send(self, reports: list[tuple[Member, messages.Reports]]) -> None:
        for member, message in reports:
            member.send(message)

    def _announce(self) -> None:
        waiting = messages.Waiting(
            0 if self.options.is_live else self.turn,
            self.pacing.awaited(self._expected),
            self.away,
            self.pacing.count,
        )
        for member in self._reporters:
            if member.has_screen and waiting != self._waiting:
                member.send(waiting)
            if member.is_asked and not waiting.count:
                self._ask(member)
        self._waiting = waiting

    def _ask(self, member: Member) -> None:
        if self._asked.get(member) != self.turn:
            self._asked[member] = self.turn
            last_turn = self.last_turns[-1] if self.last_turns else ()
            for pane, seat in enumerate(member.seats):
                member.send(
                    messages.YourMove(self.turn, seen_by(self.board, seat, last_turn), pane)
                )


def start_of(board: Board, seat: int, turn_limit: float = 0) -> messages.Start:
    names = racer_names(int(board.seed[0]), board.options)
    tempers = temper_names(int(board.seed[0]), board.options)
    return messages.Start(board.arena, board.options, seat, names, tempers, turn_limit)
