"""The setup of a game that people join by pressing a button."""

from dataclasses import replace
from functools import partial
from typing import Any

from engine.hud.hud import Hud
from engine.input.events import Event, PadLost, PointerDown, Press
from game.common.actions import Actions
from game.common.contract import AnyGame, Choice, Request, Setup
from game.common.errors import RefusedError
from game.common.lobby import COMPUTER, UNUSED, Seat
from game.common.replay import Data
from game.common.series import Wins
from game.common.text import plain
from game.shell import seat_look
from game.shell.menu import Item
from game.shell.menu_look import MenuLayout
from game.shell.page import Shell
from game.shell.pages.setup import START, SetupPage

INVITATION = (
    "A friend joins with a button on another pad, or with W or an arrow, whichever is free."
)
HALVES = ("wasd", "arrows")  # of the keyboard, from the left
LEAVE, NEXT_TEAM, FREE_LAST = "pad:b", "pad:y", "key:Delete"


def saved_wins(shell: Shell, game: AnyGame) -> Wins:
    if not (series := game.setup.series):
        return ()
    for save, slot, _ in shell.store.saves.of(game.name):
        try:
            return series.wins_from(save.state)
        except RefusedError as error:
            shell.store.saves.set_aside(slot, error)
    return series.wins_from({})


class LobbyPage(SetupPage):
    """If the game has a series, Start carries it on, so there is no need for Continue."""

    headroom = seat_look.HEIGHT

    def __init__(
        self, shell: Shell, game: AnyGame, setup: Setup[Any], last: Request[Any] | None = None
    ) -> None:
        """Given the request of a round that was just left, it shows that."""
        assert setup.lobby
        self._lobby, self._level = setup.lobby, last.level if last else None
        self._choices = {choice.key: choice for choice in setup.choices}
        self._chosen: Data = {}  # in place of what the settings hold
        super().__init__(shell, game, setup)
        if last:
            self._chosen = {key: getattr(last.options, key) for key in self.chosen()}
        else:
            # Enter belongs to neither half of the keyboard, so the key before it decides.
            devices = [self._device_of(event) for event in reversed(shell.recent)] or [None]
            half = next((device for device in devices if device in HALVES), "arrows")
            opener = half if devices[0] == "mouse" else devices[0] or half  # a click is no choice
            self._chosen = self._lobby.seating(self.chosen(), opener)
        self.selected, self._is_sure = self._mode(), False

    def uncovered(self) -> None:
        super().uncovered()
        self._wins, self._saves = saved_wins(self.shell, self.game), []

    def request(self, seed: int) -> Request[Any]:
        return replace(super().request(seed), level=self._level, wins=self._wins)

    def items(self) -> list[Item]:
        (start, *items), lobby, chosen = super().items(), self._lobby, self.chosen()
        start = replace(start, help=INVITATION if lobby.free_seat(chosen) else "")
        if problem := lobby.problem(chosen):
            start = Item("Start", start.choose, "not yet", help=f"{problem}.", clashes=True)
        if series := self.setup.series:
            counts = zip(series.rivals, map(series.count_text, self._wins), strict=True)
            standing, key = "    ".join(map(" ".join, counts)), series.reset_key
            label = "Reset? Choose again" if self._is_sure else "Reset the scores"
            if any(self._wins):
                items.insert(-2, Item(label, self._reset, standing, shortcut=key))
        if self._level:
            forget = partial(setattr, self, "_level", None)
            advice = "Choose this to go back to new mazes."
            items.insert(0, Item("Level file", forget, plain(self._level.name), help=advice))
        return [*(self._modes(start) if lobby.has_modes else [start]), *items]

    def _modes(self, start: Item) -> list[Item]:
        """Each seats the second player, and starts."""
        first, second = (self.chosen()[key] for key in self._lobby.keys)
        pads = (f"pad{n}" for n in sorted(self.shell.player.prompts.pads))
        offered = self._offered(self._choices[self._lobby.keys[1]])
        free = (device for device in (*pads, *HALVES) if device != first and device in offered)
        friend = next(free) if second in (UNUSED, COMPUTER) else second
        name = self._choices[self._lobby.keys[1]].values[friend]
        modes = (
            ("Solo", UNUSED, "", "Only you and the cat."),
            ("Against the computer", COMPUTER, "", "It knows only what the screen shows."),
            ("Two players", friend, f"with {name}", INVITATION),
        )
        return [
            replace(start, label=label)
            if start.clashes and device == second
            else Item(label, partial(self._start_with, device), value, help=about)
            for label, device, value, about in modes
        ]

    def _start_with(self, device: str) -> None:
        self._set(self._choices[self._lobby.keys[1]], device)
        self._start()

    def _mode(self) -> int:
        """The row that starts a game with the seats as they are."""
        second = self.chosen()[self._lobby.keys[1]]
        return {UNUSED: 0, COMPUTER: 1}.get(second, 2) * self._lobby.has_modes

    def _offered(self, choice: Choice) -> list[Any]:
        plugged_in = {f"pad{number}" for number in self.shell.player.prompts.pads}
        values = super()._offered(choice)
        return [v for v in values if v in plugged_in or not str(v).startswith("pad")]

    def handle(self, event: Event, now: float) -> None:
        is_on_panel = isinstance(event, PointerDown) and (
            self.layout(len(self.items())).area.grown(40).holds(self.shell.units(event.at))
        )
        device, chosen = None if is_on_panel else self._device_of(event), self.chosen()
        own = next((seat for seat in self._lobby.seats if chosen[seat.key] == device), None)
        control = event.control if isinstance(event, Press) else ""
        if device and not own and (free := self._lobby.free_seat(chosen)):
            self._seat(chosen | {free: device})
            self.selected = self._mode() if self._lobby.has_modes else self.selected
            self.shell.play("choose")
        elif own and control == LEAVE and own is not self._lobby.seats[0]:
            self._seat(chosen | {own.key: UNUSED})
            self.shell.play("back")
        elif control == FREE_LAST:
            taken = [key for key in self._lobby.keys[1:] if chosen[key] != UNUSED]
            self._seat(chosen | dict.fromkeys(taken[-1:], UNUSED))
        elif own and own.team_key and control == NEXT_TEAM:
            self._change(self._choices[own.team_key], 1)
            self.shell.play("move")
        elif control in START and self._lobby.has_modes and self.selected < 3:
            self._choose(self._item())
        elif isinstance(event, PadLost):
            gone = (key for key in self._lobby.keys if chosen[key] == f"pad{event.pad}")
            self._seat(chosen | dict.fromkeys(gone, UNUSED))
        else:
            was_sure = self._is_sure
            super().handle(event, now)
            self._is_sure &= not (was_sure and control)

    def problem(self) -> str:
        return self._lobby.problem(self.chosen())

    def _seat(self, chosen: Data) -> None:
        """Where seats are not named for good, people close up, and WASD sits left of the arrows."""
        seats = self._lobby.seats
        people = [(chosen[seat.key], chosen.get(seat.team_key)) for seat in seats]
        if not self.setup.series:
            halves = iter([person for half in HALVES for person in people if person[0] == half])
            people = [next(halves) if person[0] in HALVES else person for person in people]
            people.sort(key=lambda person: person[0] == UNUSED)
        for seat, (device, team) in zip(seats, people, strict=True):
            self._chosen |= {seat.key: device} | ({seat.team_key: team} if seat.team_key else {})

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        super().paint_behind(hud, layout)
        hud.show(seat_look.paint_seats, self.shell.screen, layout, self.cards())

    def cards(self) -> tuple[seat_look.Card, ...]:
        chosen = self.chosen()

        def card(seat: Seat) -> seat_look.Card:
            device, team = (
                self._choices[key].values[chosen[key]] if key else ""
                for key in (seat.key, seat.team_key)
            )
            is_free = chosen[seat.key] == UNUSED
            return seat_look.Card(seat.name, seat.colour, "" if is_free else device, team)

        return tuple(map(card, self._lobby.seats))

    def _device_of(self, event: Event) -> str | None:
        """The device that was pressed, if the game offers it."""
        device = "mouse" if isinstance(event, PointerDown) else None
        if isinstance(event, Press):
            actions = Actions(self.shell.player, self.game.name, self.game.bindings)
            device = f"pad{event.pad}" if event.pad else actions.half_of(event.control)
        return device if device in self._choices[self._lobby.keys[0]].values else None

    def _value_of(self, choice: Choice) -> Any:
        return self._chosen.get(choice.key, super()._value_of(choice))

    def _set(self, choice: Choice, value: Any) -> None:
        self._chosen[choice.key] = value
        super()._set(choice, value)

    def _reset(self) -> None:
        self._is_sure = not self._is_sure
        if self._is_sure:
            return
        for saved in self.shell.store.saves.of(self.game.name):
            self.shell.store.saves.forget(saved.slot)
        self.uncovered()
        self.selected = self._mode()
