"""The lobby of whoever chooses the game: at one screen, and open to the network or not."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from engine.input.events import Event
from game.common.contract import AnyGame, Choice, Request
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.replay import Data
from game.common.widgets import Hint
from game.net.handshake import LONGEST_PASSWORD
from game.shell.level_file import shortened
from game.shell.menu import Item, Menu
from game.shell.menu_look import WIDTH
from game.shell.page import Shell
from game.shell.pages.seating import INVITATION, SeatingPage
from game.shell.pages.setup import SetupPage
from game.shell.pages.typing import Typing
from game.wars.match.company import Hosting
from game.wars.match.playlist import USUAL_ROUNDS, Round
from game.wars.menus import setups
from game.wars.menus.lobby import LobbyPage
from game.wars.menus.online import removals
from game.wars.menus.setups import PEOPLE, PLAYLIST, SERIES, STYLE, TURN_LIMIT, WATCHERS
from game.wars.messages import Pick
from game.wars.network.rooms import HostRoom
from game.wars.rules.options import Options
from game.wars.rules.terms import CLASSIC

ALONE = "A friend must press a button on another pad, or W or an arrow"


class HostPage(LobbyPage):
    """A single game at one screen is played like one person's, so that it can be saved."""

    host: HostRoom
    width = WIDTH - 80

    def __init__(self, shell: Shell, game: AnyGame, is_open: bool) -> None:
        super().__init__(shell, game, HostRoom(Hosting(Request(Options())), shell.player))
        self._level: Path | None = None
        self._password = ""
        self._joined: list[str] = []  # the devices here
        self._left_out: set[Round] = set()  # of the playlist
        self._hosting: Hosting | None = None
        if is_open:
            self.host.open()
        self.seat({})

    @property
    def is_saved(self) -> bool:
        return not (self.room.address or self.value_of(SERIES))

    def chosen(self) -> Data:
        return super().chosen() | {"is_open": bool(self.room.address)}

    def request(self, seed: int) -> Request[Any]:
        request = super().request(seed)
        return replace(request, options=self.host.line_up()) if self.is_saved else request

    def items(self) -> list[Item]:
        self.offers_seeds = self.is_saved
        _, *rows, guide, back = SetupPage.items(self)
        if setups.has_a_playlist(self.chosen()):
            rounds = f"{len(self._playlist())} picked"
            rows.insert(2, Item("Rounds", lambda: self.shell.open(RoundsPage(self)), rounds))
        return [
            self.first_item(),
            *self._classic_item(),
            *self.people_items(),
            self._network_item(),
            *self.network_items(),
            *rows,
            *[self._password_item()] * bool(self.room.address),
            guide,
            back,
        ]

    def first_item(self) -> Item:
        item = super().first_item()
        has_room = self.seating.free_seat(self.chosen())
        return replace(item, help=item.help or INVITATION * bool(has_room))

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return SetupPage.hints(self, item)

    def plan(self) -> Plan | None:
        own = self.plan_of(self.request(self.seed()))  # which the game behind the menu follows
        return own if self.is_saved else super().plan()

    def problem(self) -> str:
        return ALONE if len(self.picks) < 2 and not self.room.address else super().problem()

    def handle(self, event: Event, now: float) -> None:
        if not self.use_own_button(event):
            SeatingPage.handle(self, event, now)
        self._offer_choices()

    def update(self, now: float) -> None:
        if not self.room.is_playing:  # when no choice can change
            self._offer_choices()
        super().update(now)

    def new_pick(self, device: str) -> Pick:
        team, hull = (
            self.value_of(self.choices[key]) for key in list(PEOPLE.values())[len(self.picks)]
        )
        name = "" if self.picks else self.shell.player.settings.name
        return Pick(name, team, hull, device)

    def send_picks(self, picks: list[Pick]) -> None:
        """Teams and hulls are remembered for another day, in the order of people's joining."""
        by_device = {pick.device: pick for pick in picks}
        self._joined = [d for d in dict.fromkeys([*self._joined, *by_device]) if d in by_device]
        for pick, (team, hull) in zip(
            (by_device[d] for d in self._joined), PEOPLE.values(), strict=False
        ):
            SetupPage.set(self, self.choices[team], pick.team)
            SetupPage.set(self, self.choices[hull], pick.hull)
        super().send_picks(picks)
        self._offer_choices()

    def value_of(self, choice: Choice) -> Any:
        """There are never fewer racers than people."""
        value = super().value_of(choice)
        return max(value, self.seats_taken) if choice.key == "racers" else value

    def offered(self, choice: Choice) -> list[Any]:
        offered = super().offered(choice)
        return [n for n in offered if n >= self.seats_taken] if choice.key == "racers" else offered

    def set(self, choice: Choice, value: Any) -> None:
        watchers = self.room.roster.watchers if self.room.roster else ()
        if choice.key == WATCHERS.key and watchers and not value:
            cost = f"It removes {', '.join(watchers[:4])}{'…' if watchers[4:] else '.'}"
            self.ask(
                "Forbid watchers?", "No", "Forbid them", partial(super().set, choice, value), cost
            )
        else:
            super().set(choice, value)

    def begin(self) -> None:
        self._offer_choices()
        if self.is_saved:
            SetupPage.begin(self)
        else:
            super().begin()

    def use_level(self, path: Path) -> bool:
        """At one screen, a single game starts there at once."""
        if self.is_saved:
            return False
        try:
            setups.plan_for(replace(self.request(0), level=path), self.shell.store)
            self._level = path
        except RefusedError as error:
            self.shell.notify(shortened(error, path))
        return True

    def rounds(self) -> dict[Round, bool]:
        """Whether each is in the playlist."""
        return {each: each not in self._left_out for each in USUAL_ROUNDS[self.value_of(STYLE)]}

    def toggle(self, one: Round) -> None:
        if self._playlist() != (one,):
            self._left_out ^= {one}

    def _playlist(self) -> tuple[Round, ...]:
        return tuple(each for each, is_in in self.rounds().items() if is_in)

    def _classic_item(self) -> list[Item]:
        too_old = self.room.roster.too_old if self.room.roster else ()
        advice = f"{', '.join(too_old[:3])} cannot play tactics until they update."
        classic = partial(self.set, STYLE, CLASSIC)
        return [
            Item("Play the classic style", classic, "so all can play", help=advice, clashes=True)
        ] * bool(too_old)

    def _network_item(self) -> Item:
        advice = "When it is open, friends choose Join on their own machines."
        value = "Open" if self.room.address else "Closed"
        return Item("Network", None, value, self._toggle_network, help=advice, repeats=False)

    def _toggle_network(self, _: int) -> None:
        if not self.room.address:
            try:
                self.host.open()
            except RefusedError as error:
                self.shell.notify(str(error))
        elif removals(self.room):
            self.ask(
                "Close the network?", "No", "Close it", self.host.close, "It removes every guest."
            )
        else:
            self.host.close()

    def _password_item(self) -> Item:
        keep = partial(setattr, self, "_password")
        page = partial(
            Typing,
            self.shell,
            "Password",
            "Leave it empty for none.",
            self._password,
            LONGEST_PASSWORD,
            keep,
        )
        advice = "Without one, anyone who can reach this machine can join."
        return Item(
            "Password", lambda: self.shell.open(page()), self._password or "None", help=advice
        )

    def _offer_choices(self) -> None:
        chosen, is_open = self.chosen(), bool(self.room.address)
        self.is_always_on = not self.is_saved  # or a game played over it would never rest
        has_a_playlist = setups.has_a_playlist(chosen)
        chosen["racers"] = super().value_of(self.choices["racers"])  # guests add their own seats
        hosting = Hosting(
            replace(self.setup.request(chosen, 0), level=None if has_a_playlist else self._level),
            (self.shell.player.settings.name or "Host") if is_open else "Player 1",
            self._password,
            chosen[TURN_LIMIT.key] if is_open else 0,
            grows=True,
            series=chosen[SERIES.key],
            playlist=self._playlist() if has_a_playlist else (),
            shuffles=chosen[PLAYLIST.key] == "shuffled",
            allows_watchers=chosen[WATCHERS.key] or not is_open,
            can_change_style=True,
        )
        if hosting != self._hosting:
            self._hosting = hosting
            self.host.change(hosting)


class RoundsPage(Menu):
    title = "The playlist"

    def __init__(self, lobby: HostPage) -> None:
        super().__init__(lobby.shell)
        self._lobby = lobby

    def items(self) -> list[Item]:
        rows = (
            Item(
                str(each),
                partial(self._lobby.toggle, each),
                "in" if is_in else "out",
                is_dim=not is_in,
            )
            for each, is_in in self._lobby.rounds().items()
        )
        return [*rows, self.back_item()]
