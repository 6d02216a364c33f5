"""A game on the network, which goes on behind any menu, and the menu that opens over it."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from engine.frame import Frame
from engine.input.events import Event, FocusLost, PointerDown, Press
from engine.rect import Size
from game.common.contract import AnyGame
from game.common.network import HostedRoom, Play, Room
from game.common.plan import Plan
from game.shell import overlays
from game.shell.menu import Item, Menu
from game.shell.page import Page
from game.shell.pages.guide import Guide
from game.shell.pages.options import OptionsMenu
from game.shell.pages.pause import PAUSE
from game.shell.seat_look import Card
from game.shell.sounds import GameSounds

SECONDS_TO_CONFIRM = 5


class Attendance:
    """Keeps a lobby's page in step with its room: opens each game, and stores each result."""

    def __init__(self, page: Menu, game: AnyGame, room: Room, host: HostedRoom | None) -> None:
        self.shell, self.game, self.room, self.host = page.shell, game, room, host
        self.sounds = GameSounds(page.shell, game)
        self.recording: Path | None = None
        self._page, self._now, self._asked = page, 0.0, -math.inf
        self._shown: Play | None = None

    def update(self, now: float) -> None:
        shell, room, self._now = self.shell, self.room, now
        page, before = self._page, len(self.removals())
        self.sounds.play(room.update(now), now)
        if page.selected:  # so that the same row stays chosen as guests come and go
            page.selected = max(page.selected + len(self.removals()) - before, 0)
        self._take_news()
        if room.farewell and not (room.play and room.play.is_over):
            return
        if bool(room.play) != bool(self._shown):
            shell.return_to(self._page)
            if room.play:
                shell.open(Online(self))
        self._shown = room.play

    def close_lobby(self) -> None:
        """With guests in it, a host must ask twice."""
        if self.removals() and self._now > self._asked + SECONDS_TO_CONFIRM:
            self._asked = self._now
            self.shell.notify("Go back again to close the game for everyone")
        else:
            self.shell.close()

    def close(self) -> None:
        """A host that leaves ends the game, whose replay is then kept like any other."""
        self.room.close()
        if self.host:
            self.room.update(self._now)
            self._take_news()

    @property
    def play(self) -> Play:
        assert self._shown
        return self._shown

    def cards(self) -> tuple[Card, ...]:
        places = self.room.places
        return tuple(
            Card(*place[:3], "", "A friend, or a ship" if len(places) < 6 else "Open")
            for place in places
        )

    def removals(self) -> list[Item]:
        advice = "They cannot come back to this seat."
        return [
            Item(f"Remove {place.name}", partial(self.host.remove, seat), help=advice)
            for seat, place in enumerate(self.room.places)
            if self.host and place.is_guest
        ]

    def _take_news(self) -> None:
        while self.room.news:
            self.shell.notify(self.room.news.pop(0))
        while self.room.finished:
            replay, result = self.room.finished.pop(0)
            self.shell.store.finish_game(replay, result)
            if self.recording:
                self.shell.store.record(self.recording, replay)


class Online(Page):
    def __init__(self, attendance: Attendance) -> None:
        super().__init__(attendance.shell)
        self._attendance = attendance

    def handle(self, event: Event, now: float) -> None:
        shell, corner = self.shell, overlays.pause_corner(self.shell.screen)
        is_corner = isinstance(event, PointerDown) and corner.holds(shell.units(event.at))
        if is_corner or (isinstance(event, Press) and event.control in PAUSE):
            self._attendance.play.handle(FocusLost(), now)
            shell.play("back")
            shell.open(OnlineMenu(self._attendance))
        else:
            self._attendance.play.handle(event, now)

    def frame(self, now: float, size: Size) -> Frame:
        shell, frame = self.shell, self._attendance.play.frame(now, size)
        self._attendance.sounds.paint_captions(now)
        shell.hud.show(
            overlays.paint_pause_hint, shell.screen, shell.player.prompts.label(PAUSE), "menu"
        )
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        return self._attendance.play.backdrop(now, size)

    def music(self) -> str:
        return self._attendance.sounds.named(self._attendance.play.music)

    def use_level(self, path: Path) -> bool:
        self.shell.notify("A level cannot be opened during a game on the network")
        return True


class OnlineMenu(Menu):
    width = 400

    def __init__(self, attendance: Attendance) -> None:
        super().__init__(attendance.shell)
        self._attendance, self._asked = attendance, ""

    def items(self) -> list[Item]:
        shell, game, host = self.shell, self._attendance.game, self._attendance.host
        options: Any = self._attendance.play.options
        is_over = self._attendance.play.is_over
        self.title = "The game is over" if is_over else "The game goes on"
        ending = "It ends the game for everyone."
        lobby = [self._confirmed("Back to the lobby", host.return_to_lobby, ending)] if host else []
        return [
            Item("Back to the game", self.back),
            Item("How to play", lambda: shell.open(Guide(shell, game, options))),
            Item("Options", lambda: shell.open(OptionsMenu(shell))),
            *self._attendance.removals(),
            *lobby,
            self._confirmed("Leave", shell.go_home, ending)
            if host
            else Item(
                "Leave",
                shell.go_home,
                help="The pilot plays on. " * (not is_over) + "Join brings you back.",
            ),
        ]

    def plan(self) -> Plan:
        return self._attendance.play.plan()

    def _confirmed(self, label: str, choose: Callable[[], object], advice: str) -> Item:
        if self._asked == label:
            return Item("Sure? Choose again to confirm", choose, help=advice)
        if self._attendance.play.is_over:
            return Item(label, choose)
        return Item(label, partial(setattr, self, "_asked", label), help=advice)
