"""Shows a game that no match is running: a replay, or an environment's."""

from collections import deque
from collections.abc import Sequence

from game.common.errors import RefusedError
from game.common.player import Player
from game.common.replay import Replay
from game.common.runs.rules import TURNS, Events
from game.common.runs.tape import command_at
from game.wars.client.client import Client
from game.wars.client.screen import Vantage
from game.wars.knowledge.report import Report
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match import recording
from game.wars.match.match import start_of
from game.wars.messages import RECAP_TURNS, Reports
from game.wars.rules.options import Options
from game.wars.rules.state import Board, Move


def views_of(options: Options) -> list[tuple[int, Vantage]]:
    """Each seat's own, the board from above, and then that with what each seat knew."""
    seats = range(len(options.seats))
    return [
        *((seat, Vantage.COCKPIT) for seat in seats),
        (first_view(options), Vantage.ABOVE),
        *((seat, Vantage.VEILED) for seat in seats),
    ]


def first_view(options: Options) -> int:
    return next(iter(options.people + options.bots), 0)


class Spectator(Client):
    def __init__(self, board: Board, player: Player, advises: bool = False) -> None:
        """If it `advises`, it shows the keys and the advice that a player would see."""
        super().__init__(player, (lambda pane, move: None) if advises else None)
        self.view = first_view(board.options)
        names = start_of(board, 0).names
        self._vantages = views_of(board.options)
        self.views = [
            _name_of(vantage, None if board.options.people == (seat,) else names[seat])
            for seat, vantage in self._vantages
        ]

    def begin(self, board: Board) -> None:
        seat, vantage = self._vantages[self.view]
        self.screen.vantage = vantage
        self._reporter = reporter_for(board, seat, knows_all=vantage is not Vantage.COCKPIT)
        self._last_turns: deque[Sequence[Move]] = deque(maxlen=RECAP_TURNS)
        self.receive(start_of(board, seat), 0)
        self.receive(Reports([self._reporter.report]), float("-inf"))

    def show(self, board: Board, moves: Events, now: float) -> None:
        self.receive(Reports([self._reporter.follow(moves)]), now)
        self._last_turns.append(moves)
        if self.ending and self.screen.vantage is Vantage.COCKPIT:
            self.ending.look_back(recap_of(self._last_turns, self.reports[0].seat))


def recap_of(turns: Sequence[Sequence[Move]], seat: int) -> list[Report]:
    """What the seat would have been told of these turns, had it known everything."""
    reporter = reporter_for(turns[0][0].before, seat, knows_all=True)
    return [reporter.follow(moves) for moves in turns]


def recap_of_replay(replay: Replay, seat: int, options: Options) -> list[Report]:
    """Empty if it is too long, or is not a game with those options. A host may send anything."""
    if replay.ticks > TURNS.tick_limit:
        return []
    turns: deque[Sequence[Move]] = deque(maxlen=RECAP_TURNS)
    try:
        rules = recording.rules_of(replay)
        board = rules.opening
        for tick in range(1, replay.ticks + 1):
            board, moves = rules.step(board, command_at(rules, replay, tick))
            turns.append(moves)
    except RefusedError:
        return []
    return recap_of(turns, seat) if len(board.options.seats) == len(options.seats) else []


def _name_of(vantage: Vantage, racer: str | None) -> str:
    """With no racer, it is yours."""
    if vantage is Vantage.COCKPIT:
        return f"{racer}’s view" if racer else "Your view"
    return "From above" if vantage is Vantage.ABOVE else f"What {racer or 'you'} knew"
