"""A game on the network, which goes on behind any menu, and the menu that opens over it."""

from functools import partial
from pathlib import Path
from typing import Any

from engine.frame import Frame
from engine.input.events import Event, FocusLost
from engine.rect import Size
from game.common.contract import AnyGame
from game.common.plan import Plan
from game.common.runs.ending import Button, again
from game.shell import overlays
from game.shell.menu import Item, Menu
from game.shell.page import Page, Shell
from game.shell.pages.guide import Guide
from game.shell.pages.options import OptionsMenu
from game.shell.pages.pause import PAUSE, asks_for_the_menu
from game.shell.sounds import GameSounds
from game.wars.client.music import music_for
from game.wars.network.rooms import HostRoom, Room
from game.wars.rules.seats import GUEST

ENDS_THE_GAME: dict[str, Any] = {
    "help": "It ends the game for everyone.",
    "warning": "Sure? Choose again to confirm",
}


class Online(Page):
    is_always_on = True

    def __init__(self, shell: Shell, game: AnyGame, room: Room) -> None:
        super().__init__(shell)
        self.game = game
        self.room = room
        self.client = room.client
        self._sounds = GameSounds(shell, game)

    def update(self, now: float) -> None:
        room = self.room
        self.client.repeat_held_keys(now)
        self._sounds.play(self.client.feedback.take(), now)
        if (ending := self.client.ending) and not isinstance(room, HostRoom):
            remark = (
                "The host has closed the game." if room.error else "The host starts the next game."
            )
            ending.card = ending.card._replace(remark=remark)
        elif ending and isinstance(room, HostRoom) and not ending.buttons:
            buttons = [again(room.start), Button("Back to the lobby", room.return_to_lobby)]
            ending.offer(buttons, self.shell.player.prompts)

    def handle(self, event: Event, now: float) -> None:
        if asks_for_the_menu(self.shell, event):
            self.client.handle(FocusLost(), now)
            self.shell.play("back")
            self.shell.open(OnlineMenu(self))
        else:
            self.client.handle(event, now)

    def frame(self, now: float, size: Size) -> Frame:
        self._sounds.paint_captions(now)
        key = self.shell.player.prompts.label(PAUSE)
        self.shell.hud.show(overlays.paint_pause_hint, self.shell.screen, key, "menu")
        return self.client.frame(now, size)

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.client.backdrop(now, size)

    def music(self) -> str:
        return self._sounds.named(music_for(self.client.reports[0]))

    def use_level(self, path: Path) -> bool:
        self.shell.notify("A level cannot be opened during a game on the network")
        return True


class OnlineMenu(Menu):
    width = 400

    def __init__(self, online: Online) -> None:
        super().__init__(online.shell)
        self._online = online

    def items(self) -> list[Item]:
        shell = self.shell
        room = self._online.room
        guide = partial(Guide, shell, self._online.game, room.client.reports[0].options)
        self.title = "The game is over" if room.client.ending else "The game goes on"
        items = [
            Item("Back to the game", self.back),
            Item("How to play", lambda: shell.open(guide())),
            Item("Options", lambda: shell.open(OptionsMenu(shell))),
            *removals(room),
        ]
        if isinstance(room, HostRoom):
            ways_out = {"Back to the lobby": room.return_to_lobby, "Leave": shell.go_home}
            words = {} if room.client.ending else ENDS_THE_GAME
            return [*items, *(Item(*each, **words) for each in ways_out.items())]
        advice = ("" if room.client.ending else "The pilot plays on. ") + "Join brings you back."
        return [*items, Item("Leave", shell.go_home, help=advice)]

    def plan(self) -> Plan:
        return self._online.client.plan()


def removals(room: Room) -> list[Item]:
    """A row for each guest, if this is the host."""
    if not (isinstance(room, HostRoom) and room.roster):
        return []
    advice = "They cannot come back to this seat."
    return [
        Item(f"Remove {name}", partial(room.remove, name), help=advice)
        for role, name in zip(room.roster.kinds, room.roster.names, strict=True)
        if role == GUEST and name
    ]
