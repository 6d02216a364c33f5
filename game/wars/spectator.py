"""Shows a game that no match is running: a replay, or an environment's."""

from game.common.player import Player
from game.common.runs.rules import Events
from game.wars.client.client import Client
from game.wars.client.screen import Vantage
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match.match import start_of
from game.wars.messages import Reports
from game.wars.rules.options import Options
from game.wars.rules.state import Board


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
        self.views = [
            _name_of(vantage, None if board.options.people == (seat,) else names[seat])
            for seat, vantage in views_of(board.options)
        ]

    def begin(self, board: Board) -> None:
        seat, vantage = views_of(board.options)[self.view]
        self.screen.vantage = vantage
        self._reporter = reporter_for(board, seat, knows_all=vantage is not Vantage.COCKPIT)
        self.receive(start_of(board, seat), 0)
        self.receive(Reports([self._reporter.report]), float("-inf"))

    def show(self, board: Board, moves: Events, now: float) -> None:
        self.receive(Reports([self._reporter.follow(moves)]), now)


def _name_of(vantage: Vantage, racer: str | None) -> str:
    """With no racer, it is yours."""
    if vantage is Vantage.COCKPIT:
        return f"{racer}’s view" if racer else "Your view"
    return "From above" if vantage is Vantage.ABOVE else f"What {racer or 'you'} knew"
