"""A network game as a window knows it. The host's own screen is told what a guest is, no more."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence

from engine.feedback import Feedback
from game.common.errors import RefusedError
from game.common.network import Hosting, Joining, Listed, Offer, Place
from game.common.plan import Plan
from game.common.player import Player
from game.common.replay import Replay
from game.common.runs.run import Result
from game.common.text import LONGEST_NAME, plain
from game.wars import arenas
from game.wars.network import addresses, checking, hosting, messages
from game.wars.network.client import Client, Cut, UnreachableError
from game.wars.network.table import Table
from game.wars.network.visit import Visit
from game.wars.network.worker import Worker
from game.wars.options import GUEST
from game.wars.playing.places import plan_of
from game.wars.presentation.colours import RACER_CODES
from game.wars.rules.terms import PLAYER, SHIP

MOST_UNREAD = 200  # messages, past which a guest stops reading until its window catches up
MOST_IN_A_FRAME = 100


class Room:
    """Takes the messages that its worker has left, once in each frame."""

    _worker: Worker

    def __init__(self, player: Player) -> None:
        self.address = self.token = self.farewell = ""
        self.needs_password = self.is_final = False
        self.places: Sequence[Place] = ()
        self.plan: Plan | None = None
        self.play: Visit | None = None
        self.news: list[str] = []
        self.finished: list[tuple[Replay, Result]] = []
        self._player, self._seat = player, 0
        self._devices: Sequence[str] = ()
        self._inbox: deque[messages.FromHost | Cut] = deque()
        self._start: messages.Start | None = None  # until its first reports come
        self._stored: Replay | None = None

    def update(self, now: float) -> Feedback:
        is_over = self._worker.outcome.done()  # first, so that its last messages are all here
        try:
            for _ in range(min(len(self._inbox), MOST_IN_A_FRAME)):
                self._take(self._inbox.popleft(), now)
        except RefusedError as error:
            self.farewell = f"The host cannot be understood: {error}"
        if is_over and not (self._inbox or self.farewell):
            try:
                self._worker.outcome.result()
            except RefusedError as error:
                self.farewell = plain(str(error))
                self.is_final = not isinstance(error, UnreachableError)
                self.needs_password = self.is_final and "password" in self.farewell
        return self.play.update(now) if self.play else Feedback()

    def close(self) -> None:
        self._worker.stop()

    def _send(self, seat: int, move: messages.Move) -> None:
        raise NotImplementedError

    def _take(self, message: messages.FromHost | Cut, now: float) -> None:
        match message:
            case messages.Welcome():
                self._seat, self.token = message.seat, message.token
            case messages.Lobby():
                self._show_lobby(message)
            case messages.Start():
                self._start = message
            case messages.Reports() if self._start:
                self._begin(
                    Visit(self._start, message, (self._player, self._devices), self._send, now)
                )
            case messages.Reports() if self.play:
                self.play.show(message, now)
            case messages.Waiting() if self.play:
                self.news += self.play.hear(message)
            case messages.End() if self.play:
                self.play.end(message)
                self._keep(message, self.play.names)
            case Cut() if self.play:
                self.play.is_cut = True
            case Cut():
                self.news.append("The connection is lost. Trying to rejoin…")

    def _begin(self, visit: Visit) -> None:
        self.play, self._start = visit, None

    def _keep(self, end: messages.End, names: Sequence[str]) -> None:
        if end.winner is not None and end.winner >= len(names):
            raise RefusedError("its winner has no seat")
        if end.replay and end.replay.ticks and end.replay != self._stored:
            checking.check_replay(end.replay)
            outcome = "Unfinished after" if end.winner is None else f"{names[end.winner]} won in"
            result = Result("", (), f"{outcome} {end.turns} turns, on the network", competes=False)
            self.finished.append((end.replay, result))
            self._stored = end.replay

    def _show_lobby(self, lobby: messages.Lobby) -> None:
        if not len(lobby.names) == len(lobby.kinds) <= len(RACER_CODES):
            raise RefusedError("its lobby does not name every seat")
        arena, known = arenas.from_rows(lobby.rows, lobby.title), {p.name for p in self.places}
        self.play = self.play if lobby.is_behind_a_game else None
        self.plan = plan_of(arena, "")._replace(caption=f"{plain(lobby.about)}.")
        self.places = [
            self._place(seat, plain(name)[:LONGEST_NAME], kind)
            for seat, (name, kind) in enumerate(zip(lobby.names, lobby.kinds, strict=True))
        ]
        if self.play:
            self.news += (
                f"{p.name} has joined"
                for p in self.places
                if p.is_guest and p.name not in known and known
            )

    def _place(self, seat: int, name: str, kind: str) -> Place:
        colour = RACER_CODES[seat]
        if kind == GUEST:
            detail = "You" if self.token and seat == self._seat else "Guest"
            return Place(name or "Free", colour, detail * bool(name), bool(name))
        if kind == SHIP or not name:
            return Place("Ship" if kind == SHIP else "Pilot", colour, "Computer")
        return Place(name, colour, "Host" if kind == PLAYER else "Bot")


class GuestRoom(Room):
    def __init__(self, joining: Joining, player: Player) -> None:
        super().__init__(player)
        self.address, self._client = joining.address, Client(joining, self._receive)
        self._worker = Worker(self._client.run())

    async def _receive(self, message: messages.FromHost | Cut) -> None:
        if not isinstance(message, messages.YourMove):  # which is for bots
            self._inbox.append(message)
        while len(self._inbox) > MOST_UNREAD:
            await asyncio.sleep(0.05)

    def _send(self, seat: int, move: messages.Move) -> None:
        self._worker.call(self._client.send, move)


class HostRoom(Room):
    """Its table lives on the worker's thread, so the game goes on whatever the window does."""

    def __init__(self, terms: Hosting, offer: Offer, player: Player) -> None:
        super().__init__(player)
        self._table, self._devices = Table(terms, offer, self), offer.options.people
        listening = addresses.listener(terms)
        self.address = addresses.address_of(listening)
        self._worker = Worker(hosting.host(self._table, listening, lambda now: False))

    def post(self, message: messages.FromHost) -> None:
        self._inbox.append(message)

    def dismiss(self, reason: str) -> None:
        raise AssertionError("only guests are dismissed")

    def offer(self, offer: Offer) -> None:
        self._devices = offer.options.people
        self._ask(self._table.change, offer)

    def start(self) -> None:
        self._ask(self._table.start, time.monotonic())

    def remove(self, seat: int) -> None:
        self._ask(self._table.remove, seat)

    def return_to_lobby(self) -> None:
        self._ask(self._table.return_to_lobby)

    def _begin(self, visit: Visit) -> None:
        super()._begin(visit)
        visit.play_again = self.start

    def _send(self, seat: int, move: messages.Move) -> None:
        self._ask(self._table.move, seat, move, time.monotonic())

    def _ask(self, job: Callable[..., object], *args: object) -> None:
        def run() -> None:
            try:
                job(*args)
            except RefusedError as error:  # a level's file is spoilt, or the arena is too small
                self.news.append(str(error))

        self._worker.call(run)


class Browser:
    def __init__(self) -> None:
        self.problem = ""
        self._games: list[Listed] = []
        self._worker = Worker(self._browse())

    def games(self) -> list[Listed]:
        return self._games

    def close(self) -> None:
        self._worker.stop(waits=False)

    async def _browse(self) -> None:
        from game.wars.network import discovery  # which takes too long to load for a frame

        try:
            await discovery.browse(lambda games: setattr(self, "_games", games))
        except discovery.NO_NETWORK:
            self.problem = "This machine cannot look for games. Type the host’s address."
