"""A lobby, here or on another machine, as a window or a bot knows it."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from engine.background import in_background
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.replay import Replay
from game.net import addresses
from game.net.connection import Connection, Cut
from game.net.handshake import HostLeftError, Join, Welcome
from game.net.worker import Worker
from game.wars import messages
from game.wars.client.client import Client
from game.wars.knowledge.report import Report
from game.wars.match.bots import Bot
from game.wars.match.company import Hosting
from game.wars.match.lobby import Lobby
from game.wars.network import wire
from game.wars.network.server import Server
from game.wars.rules.options import Options
from game.wars.rules.seats import SHIP
from game.wars.rules.terms import STYLES
from game.wars.spectator import recap_of_replay

MOST_UNREAD = 200  # messages, past which a guest stops reading until its window catches up
MOST_IN_A_FRAME = 100
MOST_SAID = 4  # phrases that show at once


class Room:
    """Takes the messages that its lobby has sent, once in each frame, and feeds its client."""

    addresses: list[str]  # none if it is not on the network
    _worker: Worker | None = None

    def __init__(self, player: Player) -> None:
        self.client = Client(player, self._hand_in, lambda seat: self.send(messages.Follow(seat)))
        self.welcome: Welcome | None = None
        self.roster: messages.Roster | None = None
        self.said: deque[tuple[float, messages.Said]] = deque(maxlen=MOST_SAID)  # with when
        self.is_playing = False  # or is watching, or is looking at a game's ending
        self.finished: deque[tuple[Replay, str]] = deque()  # with summaries, for the store to take
        self.error: RefusedError | None = None  # says why it has closed, once it has
        self._inbox: deque[messages.Message | Cut] = deque()
        self._last_end: messages.End | None = None
        self._recap: Future[list[Report]] | None = None

    @property
    def address(self) -> str:
        return next(iter(self.addresses), "")

    @property
    def takes_orders(self) -> bool:
        """An older host takes only moves."""
        return bool(self.roster and self.roster.racers)

    def send(self, order: messages.Order) -> None:
        raise NotImplementedError

    def update(self, now: float) -> None:
        """Raises whatever stopped its worker, unless that was a refusal."""
        # This is asked first, so that its last messages are all here.
        outcome = self._worker.outcome if self._worker and self._worker.outcome.done() else None
        for _ in range(min(len(self._inbox), MOST_IN_A_FRAME)):
            self._take(self._inbox.popleft(), now)
        if self._recap and (ending := self.client.ending):
            if self._recap.done():
                ending.look_back(self.client.as_shown(self._recap.result()))
                self._recap = None
            else:
                ending.wait_for_recap(now)
        if outcome and not self._inbox:
            try:
                outcome.result()
            except RefusedError as error:
                self.error = error

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def _hand_in(self, pane: int, move: messages.Move) -> None:
        self.send(move._replace(pane=pane))

    def _take(self, message: messages.Message | Cut, now: float) -> None:
        if isinstance(message, Cut):
            self.client.is_cut = True
            if not self.is_playing:
                self.client.news.append("The connection is lost. Trying to rejoin…")
            return
        self.client.receive(message, now)
        match message:
            case Welcome():
                self.welcome = message
            case messages.Start():
                self._recap = None
            case messages.Reports():
                self.is_playing = True
            case messages.Said():
                self.said.append((now, message))
            case messages.Roster():
                self.is_playing &= message.is_behind_a_game
                if self.is_playing and self.roster:
                    known = {"", *self.roster.names, *self.roster.watchers, *self.client.names}
                    arrivals = {*message.names, *message.watchers} - known
                    self.client.news += (f"{name} has joined" for name in arrivals)
                self.roster = message
            case messages.End(winner, _, replay) if self.is_playing and replay and replay.ticks:
                if message != self._last_end:  # which comes again on rejoining
                    name = dict(enumerate(self.client.names)).get(winner or 0, "")
                    self.finished.append((replay, message.summary(name)))
                    own = self.client.reports[0]
                    self._recap = in_background(recap_of_replay, replay, own.seat, own.options)
                self._last_end = message


class GuestRoom(Room):
    _worker: Worker

    def __init__(self, address: str, join: Join, player: Player) -> None:
        super().__init__(player)
        self.addresses = [address]
        self._decoder = wire.Decoder()
        join = replace(join, styles=STYLES, watch=True, plays=join.plays is not False, ready=False)
        self._connection = Connection(address, join, self._receive)
        self._worker = Worker(self._connection.run())

    def send(self, order: messages.Order) -> None:
        """The protocol cannot take a choice back."""
        if order.action is not None if isinstance(order, messages.Move) else self.takes_orders:
            self._worker.call(self._connection.send, wire.encode_order(order))

    async def _receive(self, heard: tuple[str, str | bytes] | Cut) -> None:
        message = heard if isinstance(heard, Cut) else self._decoder.decode(*heard)
        if message and not isinstance(message, messages.YourMove):  # which is for bots
            self._inbox.append(message)
        while len(self._inbox) > MOST_UNREAD:
            await asyncio.sleep(0.05)


class HostRoom(Room):
    """While it is open to the network, its lobby lives on the worker's thread.

    A game then goes on whatever the window does. Closed, it has no socket and no thread.
    """

    def __init__(self, hosting: Hosting, player: Player) -> None:
        super().__init__(player)
        self.addresses = []
        self._lobby = Lobby(hosting, self._inbox.append)
        self._server: Server | None = None
        self._now = 0.0

    def open(self, listen: str = "", port: int | None = None) -> None:
        self._server = Server(self._lobby, addresses.listener(listen, port))
        self.addresses = self._server.addresses
        self._worker = Worker(self._server.run())

    def close(self) -> None:
        """It can be opened again."""
        if not self._worker:
            self._lobby.close()
            return
        super().close()
        self._worker = self._server = None
        self.addresses = []
        self._lobby.forget_guests()

    def update(self, now: float) -> None:
        self._now = now
        if self._server:
            self.addresses = self._server.addresses
        else:
            self._lobby.update(now)
        super().update(now)

    def line_up(self) -> Options:
        """Of the next game, with its ships' names left to its seed. It is for a closed room."""
        options = self._lobby.company.with_ships()
        return options.with_seats(
            [s._replace(name="") if s.role is SHIP else s for s in options.seats]
        )

    def send(self, order: messages.Order) -> None:
        self._ask(partial(self._lobby.obey, self._lobby.company.own, order))

    def change(self, hosting: Hosting) -> None:
        self._ask(lambda now: self._lobby.change(hosting))

    def start(self) -> None:
        self._ask(self._lobby.start)

    def remove(self, name: str) -> None:
        self._ask(lambda now: self._lobby.remove(name))

    def give_shield(self, name: str, extra: int) -> None:
        self._ask(lambda now: self._lobby.give_shield(name, extra))

    def return_to_lobby(self) -> None:
        self._ask(self._lobby.return_to_lobby)

    def _ask(self, job: Callable[[float], object]) -> None:
        def run(now: float) -> None:
            try:
                job(now)
            except RefusedError as error:  # a level's file is spoilt, or the arena is too small
                self.client.news.append(str(error))

        if self._worker and self._server:
            self._worker.call(self._server.jobs.put_nowait, run)
        else:
            run(self._now)


async def sit_in(address: str, join: Join, bot: Bot, hear: messages.Link) -> None:
    """A bot plays every game until the host leaves. If that is in mid-game, it raises."""
    decoder = wire.Decoder()
    loop = asyncio.get_running_loop()
    is_in_play = False

    async def receive(heard: tuple[str, str | bytes] | Cut) -> None:
        nonlocal is_in_play
        if isinstance(heard, Cut) or not (message := decoder.decode(*heard)):
            return
        hear(message)
        if not (isinstance(message, messages.Start) and is_in_play):  # a drop keeps the same bot
            bot.hear(message)
        if isinstance(message, messages.Start | messages.End):
            is_in_play = isinstance(message, messages.Start)

    def send(move: messages.Move) -> None:
        loop.call_soon_threadsafe(connection.send, wire.encode_order(move))

    connection = Connection(address, replace(join, styles=STYLES), receive)
    bot.sit(send, None)
    try:
        await connection.run()
    except HostLeftError:
        if is_in_play:
            raise
    finally:
        bot.close()
