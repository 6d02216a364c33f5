"""The one lobby: for friends at this screen, for a host, and for a guest."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.input.events import Event, Press
from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.replay import Data
from game.common.runs.run import Result
from game.common.seating import DEVICES, HALVES, UNUSED
from game.common.text import LONGEST_NAME, plain
from game.common.widgets import Hint
from game.net.handshake import LONGEST_PASSWORD
from game.shell.level_file import shortened
from game.shell.menu import Item, Menu
from game.shell.menu_look import MenuLayout
from game.shell.page import Shell
from game.shell.pages.options import OptionsMenu
from game.shell.pages.seating import SeatCard, SeatingPage
from game.shell.pages.typing import Typing
from game.wars import arenas
from game.wars.client.colours import RACER_CODES
from game.wars.client.themes import plan_of
from game.wars.match.lobby import Hosting
from game.wars.menus.online import Online, removals
from game.wars.menus.setups import HOSTED, PEOPLE, TEAMS, TOGETHER, plan_for
from game.wars.network.rooms import HostRoom, Room
from game.wars.rules.seats import GUEST, MOST_SEATS, PLAYER, SHIP

INVITATION = "Friends choose Join. Ships take the seats that are still free."
NEXT_TEAM = "pad:y"
SECONDS_TO_CONFIRM = 5
ROWS_OF_A_PLAN = 8


class LobbyPage(SeatingPage):
    """With no room, its game is played on this machine. With one, it may be given its options."""

    recording: Path | None = None  # where each game's replay is also written

    def __init__(
        self, shell: Shell, game: AnyGame, room: Room | None = None, is_hosted: bool = False
    ) -> None:
        """If it `is_hosted`, it opens a room of its own, whose options are chosen here."""
        super().__init__(shell, game, HOSTED if is_hosted else TOGETHER)
        self._is_settled = bool(room)
        self.width = 520 if room else self.width
        self._level: Path | None = None
        self._password = ""
        self._asked_to_close = self._now = -math.inf
        self._hosting = self._chosen_hosting()
        self.room = HostRoom(self._hosting, shell.player) if is_hosted else room
        self.host = self.room if isinstance(self.room, HostRoom) else None
        self._is_in_play = False
        if self.room:
            self.title = f"{'Hosting' if self.host else 'The game'} at {self.room.address}"
            self.is_always_on = True
            self.offers_seeds = False

    def items(self) -> list[Item]:
        if self.room and self._is_settled:
            waiting = "Waiting for the host to start…" if self.room.welcome else "Connecting…"
            return [
                Item("Start", self.start, help=INVITATION) if self.host else Item(waiting),
                *removals(self.room),
                Item("Options", lambda: self.shell.open(OptionsMenu(self.shell))),
                Item("Leave", self.back),
            ]
        start, *choices, guide, back = super().items()
        if not self.room:
            return [start, *choices, guide, back]
        advice = "Without one, anyone who can reach this machine can join."
        return [
            start if start.clashes else replace(start, help=INVITATION),
            *removals(self.room),
            name_item(self.shell, "", "Host"),
            *choices,
            Item("Password", self._type_password, self._password or "None", help=advice),
            guide,
            back,
        ]

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return Menu.hints(self, item) if self._is_settled else super().hints(item)

    def layout(self, count: int) -> MenuLayout:
        """At least as tall as the plan, which would otherwise reach up behind the seats."""
        layout = super().layout(max(count, ROWS_OF_A_PLAN))
        return layout._replace(rows=min(count, layout.rows))

    def cards(self) -> tuple[SeatCard, ...]:
        """One for each seat, as the game would start now."""
        if self.room:
            roster = self.room.roster
            seats = list(zip(roster.kinds, roster.names, strict=True)) if roster else []
        else:
            roles = enumerate(seat.role for seat in self.request(0).options.seats)
            seats = [(role, f"Player {n + 1}" if role is PLAYER else "") for n, role in roles]
        return tuple(self._card(n, *seat, len(seats) < 6) for n, seat in enumerate(seats))

    def plan(self) -> Plan | None:
        """A room's maze is carved from a seed that not even this page knows."""
        own = None if self._is_settled else super().plan()
        if not (self.room and (roster := self.room.roster)):
            return own
        plan = plan_of(arenas.from_rows(roster.rows, roster.title))
        return plan._replace(caption=f"{plain(roster.about)}.", problem=own.problem if own else "")

    def handle(self, event: Event, now: float) -> None:
        own = self.seat_of(self.device_of(event))
        if self._is_settled:
            Menu.handle(self, event, now)
        elif own and not self.room and isinstance(event, Press) and event.control == NEXT_TEAM:
            self.change(self.choices[PEOPLE[own]], 1)
            self.shell.play("move")
        else:
            super().handle(event, now)

    def seat(self, changes: Data) -> None:
        """People close up with their teams, and WASD sits left of the arrows."""
        chosen = self.chosen() | changes
        people = [
            (chosen[k], chosen.get(team, 0)) for k, team in PEOPLE.items() if chosen[k] != UNUSED
        ]
        if self.room and len(people) + len(removals(self.room)) > MOST_SEATS:
            self.shell.notify("The game is full")
            return
        halves = iter([person for half in HALVES for person in people if person[0] == half])
        people = [next(halves) if person[0] in HALVES else person for person in people]
        people += [(UNUSED, 0)] * len(PEOPLE)
        for (key, team_key), (device, team) in zip(PEOPLE.items(), people, strict=False):
            self.overrides |= {key: device, team_key: team}

    def problem(self) -> str:
        return "" if self._is_settled else super().problem()

    def begin(self) -> None:
        if self.host:
            self._offer_choices()
            self.host.start()
        else:
            super().begin()

    def update(self, now: float) -> None:
        self._now = now
        if self.room and self._is_in_play:
            self._follow(self.room)
            return
        if self.room:
            self._offer_choices()
            with self.keeping_its_row():
                self._follow(self.room)
        super().update(now)

    def use_level(self, path: Path) -> bool:
        if self._is_settled:
            self.shell.notify("This game’s arena is settled")
        elif self.room:
            try:
                plan_for(replace(self.request(0), level=path), self.shell.store)
                self._level = path
            except RefusedError as error:
                self.shell.notify(shortened(error, path))
        return bool(self.room)

    def back(self) -> None:
        """With guests in it, a host must ask twice."""
        has_asked = self._now <= self._asked_to_close + SECONDS_TO_CONFIRM
        if self.room and removals(self.room) and not has_asked:
            self._asked_to_close = self._now
            self.shell.notify("Go back again to close the game for everyone")
        else:
            self.shell.close()

    def leave(self) -> None:
        """A host that leaves ends the game, whose replay is then kept like any other."""
        if self.room:
            self.room.close()
        if self.host:
            self._take_news(self.host)

    def closed_by(self, error: RefusedError) -> None:
        self.shell.notify(plain(str(error)))

    def _follow(self, room: Room) -> None:
        """Opens each game as it starts, and comes back after it. An ending outlasts its room."""
        self._take_news(room)
        if room.error and not (room.is_playing and room.client.ending):
            self._is_in_play = False
            self.shell.return_to(self)
            self.shell.close()
            self.closed_by(room.error)
        elif room.is_playing != self._is_in_play:
            self._is_in_play = room.is_playing
            self.shell.return_to(self)
            if room.is_playing:
                self.shell.open(Online(self.shell, self.game, room))

    def _take_news(self, room: Room) -> None:
        room.update(self._now)
        while room.client.news:
            self.shell.notify(room.client.news.popleft())
        while room.finished:
            replay, summary = room.finished.popleft()
            result = Result("", (), f"{summary}, on the network", competes=False)
            self.shell.store.finish_game(replay, result)
            if self.recording:
                self.shell.store.record(self.recording, replay)

    def _card(self, seat: int, role: str, name: str, is_wide: bool) -> SeatCard:
        colour = RACER_CODES[seat]
        if role == GUEST and not name:
            return SeatCard("Free", colour, "A friend, or a ship" if is_wide else "Open", False)
        if not (name or self.room or seat >= len(PEOPLE)):
            return SeatCard("Free", colour, "Press a button to join" if is_wide else "Open", False)
        if not name:
            return SeatCard("Ship" if role == SHIP else "Pilot", colour, "Computer", True)
        if role == PLAYER and not self._is_settled:
            key, team_key = list(PEOPLE.items())[seat]
            chosen = self.chosen()
            team = f", {TEAMS[chosen[team_key]].lower()}" if chosen.get(team_key) else ""
            return SeatCard(name, colour, DEVICES.get(chosen[key], "") + team, True)
        is_you = self.room and self.room.welcome and self.room.welcome.seat == seat
        roles: dict[str, str] = {PLAYER: "Host", GUEST: "You" if is_you else "Guest"}
        return SeatCard(name, colour, roles.get(role, "Bot"), True)

    def _chosen_hosting(self) -> Hosting:
        request = replace(self.request(0), level=self._level)
        return Hosting(request, self.shell.player.settings.name, self._password, grows=True)

    def _offer_choices(self) -> None:
        if self.host and not self._is_settled and (now := self._chosen_hosting()) != self._hosting:
            self._hosting = now
            self.host.change(now)

    def _type_password(self) -> None:
        keep = partial(setattr, self, "_password")
        advice = "Leave it empty for none."
        self.shell.open(
            Typing(self.shell, "Password", advice, self._password, LONGEST_PASSWORD, keep)
        )


def name_item(shell: Shell, given: str, otherwise: str) -> Item:
    """A name that was given on the command line cannot be changed here."""
    name = given or shell.player.settings.name
    advice = "The others see it beside your ship."
    page = partial(
        Typing, shell, "Your name", advice, name, LONGEST_NAME, lambda text: shell.change(name=text)
    )
    return Item(
        "Your name",
        None if given else lambda: shell.open(page()),
        plain(name or otherwise),
        help=advice,
    )
