"""Runs that are played tick by tick onto a tape."""

from collections.abc import Sequence
from typing import Generic

from engine.input.events import Event
from engine.stopwatch import part
from engine.ticks import Ticker
from game.common.contract import Player
from game.common.live.ending import Ending, Offer
from game.common.live.rules import RATE, Command, Events, Pilot, State
from game.common.live.tape import Tape
from game.common.replay import Replay


class TapedRun(Generic[State]):
    @property
    def seed(self) -> int:
        return self.tape.seed

    @property
    def progress(self) -> int:
        return self.tape.ticks

    def replay(self) -> Replay:
        return self.tape.replay()

    def load(self, tape: Tape[State]) -> None:
        self.tape = tape
        self.ticker = Ticker(RATE)

    def play_until(self, now: float) -> None:
        for _ in range(self.ticker.due(now)):
            self.tick(now)

    def tick(self, now: float) -> None:
        raise NotImplementedError


class SoloRun(TapedRun[State]):
    """For one player against the clock. It starts when they do something, and ends on a card."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.pilot: Pilot[State] | None = None

    def load(self, tape: Tape[State]) -> None:
        super().load(tape)
        self.ending: Ending | None = None

    def handle(self, event: Event, now: float) -> None:
        if self.ending:
            self.ending.handle(event, now)

    @part("rules")
    def tick(self, now: float) -> None:
        if self.tape.result:
            return
        command = self.pilot(self.tape.state) if self.pilot else self.command()
        if self.tape.ticks or self.pilot or self.does_something(command):
            self.show(self.tape.play(command), now)
        if self.tape.result:
            self.ending = Ending(self.offers(), self.player.prompts, now)

    def command(self) -> Command:
        raise NotImplementedError

    def does_something(self, command: Command) -> bool:
        return any(command)

    def show(self, events: Events, now: float) -> None:
        raise NotImplementedError

    def offers(self) -> Sequence[Offer]:
        raise NotImplementedError
