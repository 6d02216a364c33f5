"""The one lobby, as any screen has it: the seats, the people here, and the way into each game."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs

from engine.frame import Frame
from engine.input.events import Event, Press
from engine.rect import Size
from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.replay import Data
from game.common.runs.run import Result
from game.common.seating import HALVES, UNUSED
from game.common.text import plain
from game.common.widgets import Hint
from game.shell.menu import Item, Menu, neighbour
from game.shell.menu_look import MenuLayout
from game.shell.page import Shell
from game.shell.pages.asking import Asking
from game.shell.pages.options import OptionsMenu
from game.shell.pages.seating import SeatCard, SeatingPage
from game.wars import arenas, messages
from game.wars.client.hud.company import watching
from game.wars.client.themes import plan_of
from game.wars.menus.cards import cards_of
from game.wars.menus.online import Online, removals
from game.wars.menus.person import PersonPage
from game.wars.menus.saying import Saying, paint_said
from game.wars.menus.setups import PEOPLE, TEAMS, TOGETHER
from game.wars.messages import Pick
from game.wars.network.rooms import HostRoom, Room
from game.wars.rules.hulls import FLOWN
from game.wars.rules.seats import MOST_SEATS

NEXT_TEAM, NEXT_HULL = "pad:y", "pad:x"
ROWS_OF_A_PLAN = 7


class LobbyPage(SeatingPage):
    """Its game's options are settled: by the host, or on the command line."""

    headroom = 116
    width = 520
    is_always_on = True
    offers_seeds = False
    recording: Path | None = None  # where each game's replay is also written

    def __init__(self, shell: Shell, game: AnyGame, room: Room) -> None:
        self.room = room  # first, since the rows depend on it
        super().__init__(shell, game, TOGETHER)
        self.host = room if isinstance(room, HostRoom) else None
        self.picks: list[Pick] = []  # of the people here. It starts as the first roster has it
        self._now = -math.inf
        self.has_played = self._is_in_play = False

    @property
    def people_here(self) -> list[messages.Entry]:
        return [each for each in self._racers if each.is_yours]

    @property
    def seats_taken(self) -> int:
        """By people and bots."""
        return sum(map(bool, self.room.roster.names)) if self.room.roster else 0

    @property
    def _racers(self) -> tuple[messages.Entry, ...]:
        return self.room.roster.racers if self.room.roster else ()

    def items(self) -> list[Item]:
        return [
            self.first_item(),
            *self.people_items(),
            *self.network_items(),
            Item("Options", lambda: self.shell.open(OptionsMenu(self.shell))),
            Item("Leave", self.back),
        ]

    def first_item(self) -> Item:
        if problem := self.problem():
            return Item("Start", self.start, "not yet", help=problem, clashes=True)
        unready = self._unready()
        value = f"{len(unready)} not ready" if unready else ""
        advice = "Friends choose Join. Ships take the seats that are still free."
        return Item("Start", self.start, value, help=advice if self.room.address else "")

    def people_items(self) -> list[Item]:
        """One for each person here, and for a host one for each guest too."""
        if not (roster := self.room.roster):
            return []
        advice = "Name, team and hull. On a pad, Y changes your team and X your hull."
        own = [
            Item(
                entry.name,
                partial(self._open_person, entry.name, pane),
                TEAMS[pick.team],
                partial(self.step_team, pane),
                help=advice if entry.hull else "Name and team. On a pad, Y changes your team.",
            )
            for pane, (entry, pick) in enumerate(zip(self.people_here, self.picks, strict=False))
        ]
        advice = "Give them more or less shield, or remove them."
        return own + [
            Item(
                name,
                partial(self._open_person, name),
                "guest" if name in roster.guests else "watcher",
                help=advice,
            )
            for name in (*roster.guests, *roster.watchers)
            if self.host
        ]

    def network_items(self) -> list[Item]:
        first, *others = self.room.addresses or [""]
        listed = f"If {first} does not work for a friend, try {', '.join(others[:4])}."
        say = Item("Say something", lambda: self.shell.open(Saying(self.shell, self.room)))
        return [
            *[say]
            * bool(first and self.room.takes_orders and (removals(self.room) or not self.host)),
            *[Item("Other addresses", None, str(len(others)), help=listed)] * bool(others),
        ]

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return Menu.hints(self, item)

    def layout(self, count: int) -> MenuLayout:
        """At least as tall as the plan, which would otherwise reach up behind the seats."""
        layout = super().layout(max(count, ROWS_OF_A_PLAN))
        return layout._replace(rows=min(count, layout.rows))

    def cards(self) -> tuple[SeatCard, ...]:
        return cards_of(self.room.roster, self.room.welcome) if self.room.roster else ()

    def plan(self) -> Plan | None:
        """A room's maze is carved from a seed that not even a host's page knows."""
        if not (roster := self.room.roster):
            return None
        plan = plan_of(arenas.from_rows(roster.rows, roster.title))
        watchers = f" {watching(roster.watchers, self._now)}." if roster.watchers else ""
        return plan._replace(caption=f"{plain(roster.about)}.{watchers}", problem=roster.problem)

    def frame(self, now: float, size: Size) -> Frame:
        self.title = self.heading()
        frame = super().frame(now, size)
        paint_said(self.shell, self.room, now, (self.shell.screen.right - 16, self.headroom + 20))
        return frame

    def heading(self) -> str:
        if not self.room.address:
            return "With friends"
        return f"{'Hosting' if self.host else 'The game'} at {self.room.address}"

    def handle(self, event: Event, now: float) -> None:
        if not self.use_own_button(event):
            Menu.handle(self, event, now)

    def use_own_button(self, event: Event) -> bool:
        """Whether it changed the team or the hull of the person who pressed it."""
        devices = [pick.device for pick in self.picks]
        if not (isinstance(event, Press) and event.control in (NEXT_TEAM, NEXT_HULL)):
            return False
        devices = [f"pad{event.pad}"] if devices == [""] else devices  # who has every device
        if f"pad{event.pad}" not in devices:
            return False
        step = self.step_team if event.control == NEXT_TEAM else self.step_hull
        step(devices.index(f"pad{event.pad}"), 1)
        self.shell.play("move")
        return True

    def step_team(self, pane: int, step: int) -> None:
        self.choose(pane, team=neighbour(list(TEAMS), self.picks[pane].team, step))

    def step_hull(self, pane: int, step: int) -> None:
        if shown := next((each.hull for each in self.people_here[pane:]), ""):
            self.choose(pane, hull=neighbour(FLOWN, self.picks[pane].hull or shown, step))

    def choose(self, pane: int, **changes: object) -> None:
        """The name of whoever owns this machine is remembered."""
        picks, known = list(self.picks), self.shell.player.settings.name
        if "name" in changes and (len(picks) == 1 or picks[pane].name == known != ""):
            self.shell.change(name=changes["name"])
        picks[pane] = structs.replace(picks[pane], **changes)
        self.send_picks(picks)

    def send_picks(self, picks: list[Pick]) -> None:
        self.picks = picks
        self.room.send(messages.People(tuple(picks)))

    def seat(self, changes: Data) -> None:
        """People close up, and WASD sits left of the arrows."""
        known = {pick.device: pick for pick in self.picks}
        chosen = self.chosen() | changes
        devices = [chosen[key] for key in PEOPLE if chosen[key] != UNUSED] or [chosen["player_1"]]
        if len(devices) > len(self.picks) and self.seats_taken >= MOST_SEATS:
            self.shell.notify("The game is full")
        elif devices != [UNUSED]:
            halves = iter([half for half in HALVES if half in devices])
            devices = [next(halves) if device in HALVES else device for device in devices]
            self.use_devices(devices)
            self.send_picks([known.get(d) or self.new_pick(d) for d in devices])

    def use_devices(self, devices: list[str]) -> None:
        self.overrides |= dict(zip(PEOPLE, [*devices, *[UNUSED] * len(PEOPLE)], strict=False))

    def new_pick(self, device: str) -> Pick:
        return Pick(device=device)

    def problem(self) -> str:
        return self.room.roster.problem if self.host and self.room.roster else ""

    def begin(self) -> None:
        """It asks before it leaves anyone behind."""
        assert self.host
        too_old, unready = self.room.roster.too_old if self.room.roster else (), self._unready()
        if too_old:
            cost = "Their Maze Wars is too old for tactics, so they would be removed."
            self.ask(
                f"Start without {_in_brief(too_old)}?", "Not yet", "Start", self.host.start, cost
            )
        elif unready:
            cost = f"Not ready: {_in_brief(unready)}."
            self.ask("Start anyway?", "Wait", "Start", self.host.start, cost)
        else:
            self.host.start()

    def ask(self, question: str, no: str, yes: str, then: Callable[[], object], cost: str) -> None:
        self.shell.open(Asking(self.shell, question, no, yes, then, cost))

    def update(self, now: float) -> None:
        self._now = now
        if self._is_in_play:
            self._follow()
            return
        with self.keeping_its_row():
            self._follow()
        super().update(now)

    def use_level(self, path: Path) -> bool:
        self.shell.notify("This game’s arena is settled")
        return True

    def back(self) -> None:
        if self.host and removals(self.room):
            cost = "It closes the game for everyone."
            self.ask("Leave the lobby?", "Stay", "Leave", self.shell.close, cost)
        elif self.room.welcome:
            self.ask("Leave the lobby?", "Stay", "Leave", self.shell.close, "Join brings you back.")
        elif any(each.wins for each in self._racers):
            self.ask("Leave the lobby?", "Stay", "Leave", self.shell.close, "The wins are lost.")
        else:
            self.shell.close()

    def leave(self) -> None:
        """A host that leaves ends the game, whose replay is then kept like any other."""
        self.room.close()
        if self.host:
            self._take_news()

    def closed_by(self, error: RefusedError) -> None:
        self.shell.notify(plain(str(error)))

    def _unready(self) -> tuple[str, ...]:
        return tuple(each.name for each in self._racers if not (each.is_ready or each.is_away))

    def _open_person(self, name: str, pane: int | None = None) -> None:
        self.shell.open(PersonPage(self, name, pane))

    def _follow(self) -> None:
        """Opens each game as it starts, and comes back after it. An ending outlasts its room."""
        room = self.room
        self._take_news()
        if room.error and not (room.is_playing and room.client.ending):
            self._is_in_play = False
            self.shell.return_to(self)
            self.shell.close()
            self.closed_by(room.error)
        elif room.is_playing != self._is_in_play:
            self._is_in_play = room.is_playing
            self.has_played, self.selected = True, 0
            self.shell.return_to(self)
            if room.is_playing:
                self.shell.open(Online(self.shell, self.game, room))

    def _take_news(self) -> None:
        room = self.room
        room.update(self._now)
        if room.roster and not self.picks:
            self.picks = list(room.roster.own)
            self.use_devices([pick.device for pick in self.picks if pick.device])
        while room.client.news:
            self.shell.notify(room.client.news.popleft())
        while room.finished:
            replay, summary = room.finished.popleft()
            place = "on the network" if room.address or not self.host else "in a series"
            self.shell.store.finish_game(
                replay, Result("", (), f"{summary}, {place}", competes=False)
            )
            if self.recording:
                self.shell.store.record(self.recording, replay)


def _in_brief(names: tuple[str, ...]) -> str:
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"
