"""A game that a lobby runs, and the menu that opens over it."""

import math
from functools import partial
from pathlib import Path
from typing import Any

from engine.frame import Frame
from engine.input.events import Event, FocusLost, PadLost, Press
from engine.rect import Size
from game.common.actions import LEFT, RIGHT, Actions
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
from game.wars import messages
from game.wars.client.ending import MatchEnd
from game.wars.client.hud import company
from game.wars.client.music import music_for
from game.wars.menus.saying import OPEN_PHRASES, SHORTCUTS, Saying, paint_said
from game.wars.network.rooms import HostRoom, Room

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
        self._actions = Actions(shell.player, game.name, game.bindings)
        self._offered_for: object = None  # what the ending's buttons were chosen by
        self._last_said: object = None

    @property
    def paused_by(self) -> str:
        return self.room.roster.paused_by if self.room.roster else ""

    @property
    def can_resume(self) -> bool:
        own = [pick.name for pick in self.room.roster.own] if self.room.roster else []
        return isinstance(self.room, HostRoom) or self.paused_by in own

    def notice_top(self) -> float:
        """Clear of a warning."""
        return 12 if self.client.ending else 124

    def update(self, now: float) -> None:
        self.client.repeat_held_keys(now)
        self._sounds.play(self.client.feedback.take(), now)
        if self.room.said and self.room.said[-1] is not self._last_said:
            self._last_said = self.room.said[-1]
            self.shell.play("move")
        if isinstance(ending := self.client.ending, MatchEnd):
            ending.card = ending.card._replace(remark=self._remark(ending, now))
            if isinstance(self.room, HostRoom) and self._offered_for != (ending, ending.standings):
                self._offered_for = ending, ending.standings
                ending.offer(_buttons(self.room, ending.standings), self.shell.player.prompts)

    def handle(self, event: Event, now: float) -> None:
        room, control = self.room, event.control if isinstance(event, Press) else ""
        is_at_home = not (room.address or self.client.ending)
        is_interrupted = is_at_home and isinstance(event, FocusLost | PadLost)
        is_free = not self._actions.binding_of(control)
        if asks_for_the_menu(self.shell, event) or is_interrupted:
            self.shell.play("back")
            self._open(OnlineMenu(self), now)
        elif control in SHORTCUTS and is_free:
            room.send(messages.Say(SHORTCUTS.index(control)))
        elif control == OPEN_PHRASES and is_free and room.address and room.takes_orders:
            self._open(Saying(self.shell, room), now)
        else:
            self.client.handle(event, now)

    def frame(self, now: float, size: Size) -> Frame:
        shell, room, client = self.shell, self.room, self.client
        label = shell.player.prompts.label
        frame = client.frame(now, size)
        self._sounds.paint_captions(now)
        shell.hud.show(overlays.paint_pause_hint, shell.screen, label(PAUSE), "menu")
        if client.is_watching and not client.ending:
            seat, keys = client.reports[0].seat, (((label(LEFT), label(RIGHT)), "another racer"),)
            is_seated = room.roster and any(each.is_yours for each in room.roster.racers)
            note = "You are out." if is_seated else "You have no seat in this round."
            shell.hud.show(
                company.paint_following, shell.screen, client.names[seat], seat, note, keys
            )
        if room.roster and room.roster.watchers and not client.ending:
            watching = company.watching(room.roster.watchers, now)
            corner, width = client.screen.spare_corner
            shell.hud.show(company.paint_watchers, corner, width, watching)
        if self.paused_by:
            advice = (
                f"{label(PAUSE)} opens the menu, to resume."
                if self.can_resume
                else "They or the host can resume it."
            )
            shell.hud.show(company.paint_pause, shell.screen, self.paused_by, advice)
        paint_said(shell, room, now, (shell.screen.right - 100, 160))
        return frame

    def _open(self, menu: Menu, now: float) -> None:
        self.client.handle(FocusLost(), now)
        self.shell.open(menu)

    def _remark(self, ending: MatchEnd, now: float) -> str:
        if self.room.error:
            return "The host has closed the game."
        if (standings := ending.standings) and standings.next:
            left = max(math.ceil(ending.next_round_at - now), 1)
            when = "" if self.paused_by else f" starts in {left}"
            return f"Round {standings.round + 1}{when}: {standings.next.lower()}."
        return "" if isinstance(self.room, HostRoom) else "The host starts the next game."

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.client.backdrop(now, size)

    def music(self) -> str:
        return self._sounds.named(music_for(self.client.reports[0]))

    def use_level(self, path: Path) -> bool:
        self.shell.notify("A level cannot be opened until you are back in the lobby")
        return True


class OnlineMenu(Menu):
    """With nobody on the network, the game is paused while it is open."""

    width = 400

    def __init__(self, online: Online) -> None:
        super().__init__(online.shell)
        self._online, self._room = online, online.room
        if not self._room.address:
            self._room.send(messages.Pause())

    def items(self) -> list[Item]:
        shell, room, online = self.shell, self._room, self._online
        guide = partial(Guide, shell, online.game, room.client.reports[0].options)
        is_over = isinstance(ending := room.client.ending, MatchEnd) and not (
            ending.standings and ending.standings.next
        )
        self.title = (
            "Paused" if online.paused_by else "The game is over" if is_over else "The game goes on"
        )
        items = [Item("Back to the game" if room.address else "Resume", self.back)]
        if room.address and room.takes_orders:
            if online.paused_by and online.can_resume:
                items.insert(0, Item("Resume", partial(self._pause, False), help="For everyone."))
            elif not (online.paused_by or is_over):
                advice = "For everyone. Guests wait ten seconds between pauses."
                items.append(Item("Pause", partial(self._pause, True), help=advice))
            items.append(Item("Say something", self._say))
        items += [
            Item("How to play", lambda: shell.open(guide())),
            Item("Options", lambda: shell.open(OptionsMenu(shell))),
            *removals(room),
        ]
        if isinstance(room, HostRoom):
            ways_out = {"Back to the lobby": room.return_to_lobby, "Leave": shell.go_home}
            words = {} if is_over else ENDS_THE_GAME
            return [*items, *(Item(*each, **words) for each in ways_out.items())]
        advice = ("" if is_over else "A stand-in keeps your seat. ") + "Join brings you back."
        return [*items, Item("Leave", shell.go_home, help=advice, warning=ENDS_THE_GAME["warning"])]

    def plan(self) -> Plan:
        return self._online.client.plan()

    def leave(self) -> None:
        if not self._room.address:
            self._room.send(messages.Pause(on=False))

    def _pause(self, is_on: bool) -> None:
        self._room.send(messages.Pause(is_on))
        self.back()

    def _say(self) -> None:
        self.back()
        self.shell.open(Saying(self.shell, self._room))


def _buttons(room: HostRoom, standings: messages.Standings | None) -> list[Button]:
    first = again(room.start)
    if standings:
        first = first._replace(label="Next round now" if standings.next else "Another series")
    return [first, Button("Back to the lobby", room.return_to_lobby)]


def removals(room: Room) -> list[Item]:
    """A row for each guest and watcher, if this is the host."""
    if not (isinstance(room, HostRoom) and (roster := room.roster)):
        return []
    advice, warning = "They cannot come back to this seat.", "Remove them? Choose again"
    return [
        Item(f"Remove {name}", partial(room.remove, name), help=advice, warning=warning)
        for name in (*roster.guests, *roster.watchers)
    ]
