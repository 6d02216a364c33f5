"""A match on the network's thread, as a window or a bot knows it."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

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
from game.wars.match.lobby import Hosting, Lobby
from game.wars.network import wire
from game.wars.network.server import Server
from game.wars.rules.terms import STYLES
from game.wars.spectator import recap_of_replay

MOST_UNREAD = 200  # messages, past which a guest stops reading until its window catches up
MOST_IN_A_FRAME = 100


class Room:
    """Takes the messages that its worker has left, once in each frame, and feeds its client."""

    address: str
    _worker: Worker

    def __init__(self, player: Player, send: Callable[[int, messages.Move], object]) -> None:
        self.client = Client(player, send)
        self.welcome: Welcome | None = None
        self.roster: messages.Roster | None = None
        self.is_playing = False  # or is looking at a game's ending
        self.finished: deque[tuple[Replay, str]] = deque()  # with summaries, for the store to take
        self.error: RefusedError | None = None  # says why it has closed, once it has
        self._inbox: deque[messages.Message | Cut] = deque()
        self._last_end: messages.End | None = None
        self._recap: Future[list[Report]] | None = None

    def update(self, now: float) -> None:
        """Raises whatever stopped its worker, unless that was a refusal."""
        is_over = self._worker.outcome.done()  # first, so that its last messages are all here
        for _ in range(min(len(self._inbox), MOST_IN_A_FRAME)):
            self._take(self._inbox.popleft(), now)
        if self._recap and (ending := self.client.ending):
            if self._recap.done():
                ending.look_back(self._recap.result())
                self._recap = None
            else:
                ending.wait_for_recap(now)
        if is_over and not self._inbox:
            try:
                self._worker.outcome.result()
            except RefusedError as error:
                self.error = error

    def close(self) -> None:
        self._worker.stop()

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
            case messages.Roster():
                self.is_playing &= message.is_behind_a_game
                if self.is_playing and self.roster:
                    arrivals = set(message.names) - {"", *self.roster.names}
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
    def __init__(self, address: str, join: Join, player: Player) -> None:
        super().__init__(player, self._send)
        self.address = address
        self._decoder = wire.Decoder()
        self._connection = Connection(address, replace(join, styles=STYLES), self._receive)
        self._worker = Worker(self._connection.run())

    async def _receive(self, heard: tuple[str, str | bytes] | Cut) -> None:
        message = heard if isinstance(heard, Cut) else self._decoder.decode(*heard)
        if message and not isinstance(message, messages.YourMove):  # which is for bots
            self._inbox.append(message)
        while len(self._inbox) > MOST_UNREAD:
            await asyncio.sleep(0.05)

    def _send(self, pane: int, move: messages.Move) -> None:
        if move.action is not None:  # protocol 1 cannot take a choice back
            self._worker.call(self._connection.send, wire.encode_move(move.turn, move.action))


class HostRoom(Room):
    """Its lobby lives on the worker's thread, so the game goes on whatever the window does."""

    def __init__(
        self, hosting: Hosting, player: Player, listen: str = "", port: int | None = None
    ) -> None:
        super().__init__(player, self._send)
        self._lobby = Lobby(hosting, self._inbox.append)
        listening = addresses.listener(listen, port)
        self.address = addresses.address_of(listening)
        self._server = Server(self._lobby, listening)
        self._worker = Worker(self._server.run())

    def change(self, hosting: Hosting) -> None:
        self._ask(lambda now: self._lobby.change(hosting))

    def start(self) -> None:
        self._ask(self._lobby.start)

    def remove(self, name: str) -> None:
        self._ask(lambda now: self._lobby.remove(name))

    def return_to_lobby(self) -> None:
        self._ask(lambda now: self._lobby.return_to_lobby())

    def _send(self, pane: int, move: messages.Move) -> None:
        self._ask(lambda now: self._lobby.hand_in(self._lobby.own, pane, move))

    def _ask(self, job: Callable[[float], object]) -> None:
        def run(now: float) -> None:
            try:
                job(now)
            except RefusedError as error:  # a level's file is spoilt, or the arena is too small
                self.client.news.append(str(error))

        self._worker.call(self._server.jobs.put_nowait, run)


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
        assert move.action is not None
        loop.call_soon_threadsafe(connection.send, wire.encode_move(move.turn, move.action))

    connection = Connection(address, replace(join, styles=STYLES), receive)
    bot.sit(send, None)
    try:
        await connection.run()
    except HostLeftError:
        if is_in_play:
            raise
    finally:
        bot.close()
