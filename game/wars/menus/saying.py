"""The eight phrases: choosing one, and showing those that have been said."""

from functools import partial

from engine.input.events import Event, Press
from engine.rect import Point
from game.shell.menu import Item, Menu
from game.shell.page import Shell
from game.wars.client.hud import company
from game.wars.messages import PHRASES, Say
from game.wars.network.rooms import Room

OPEN_PHRASES = "pad:back"
SHORTCUTS = tuple(f"key:{number}" for number in range(1, len(PHRASES) + 1))


class Saying(Menu):
    title = "Say something"
    width = 360

    def __init__(self, shell: Shell, room: Room) -> None:
        super().__init__(shell)
        self._room, self._pane = room, 0

    def items(self) -> list[Item]:
        advice = "In play, press its number, or Back on a pad."
        return [
            Item(phrase, partial(self._say, number), help=advice, shortcut=SHORTCUTS[number])
            for number, phrase in enumerate(PHRASES)
        ]

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, Press):
            devices, pad = self._room.client.devices, f"pad{event.pad}"
            self._pane = devices.index(pad) if pad in devices else 0
        super().handle(event, now)

    def _say(self, phrase: int) -> None:
        self._room.send(Say(phrase, self._pane))
        self.back()


def paint_said(shell: Shell, room: Room, now: float, corner: Point) -> None:
    if fresh := tuple(said for when, said in room.said if now < when + company.SAID_FOR):
        shell.hud.show(company.paint_said, corner, fresh)
