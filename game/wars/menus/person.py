"""One person's page in the lobby. They choose their own, and a host everyone's shield."""

from functools import partial
from typing import Protocol

from game.common.text import LONGEST_NAME
from game.shell.menu import Item, Menu
from game.shell.page import Shell
from game.shell.pages.typing import Typing
from game.wars.menus.setups import TEAMS
from game.wars.messages import Entry, Pick
from game.wars.network.rooms import HostRoom, Room
from game.wars.rules.hulls import EXTRA_SHIELDS, HULLS


class Lobby(Protocol):
    """What it needs of the page under it."""

    shell: Shell
    room: Room
    host: HostRoom | None
    picks: list[Pick]
    is_always_on: bool

    @property
    def people_here(self) -> list[Entry]: ...

    def update(self, now: float) -> None: ...

    def choose(self, pane: int, **changes: object) -> None: ...

    def step_team(self, pane: int, step: int) -> None: ...

    def step_hull(self, pane: int, step: int) -> None: ...


class PersonPage(Menu):
    def __init__(self, lobby: Lobby, name: str, pane: int | None) -> None:
        """Someone at this screen has a pane, and is known by that."""
        super().__init__(lobby.shell)
        self.title, self._lobby, self._pane = name, lobby, pane

    def items(self) -> list[Item]:
        lobby, pane, host = self._lobby, self._pane, self._lobby.host
        racers = lobby.room.roster.racers if lobby.room.roster else ()
        found = (
            (e for e in racers if e.name == self.title)
            if pane is None
            else iter(lobby.people_here[pane:])
        )
        entry = next(found, Entry(self.title))
        self.title, items = entry.name, []
        if pane is not None:
            team = TEAMS[lobby.picks[pane].team]
            advice = "If anyone has a team, the ships even up the two."
            items += [
                Item("Name", partial(self._type_name, pane), entry.name),
                Item("Team", None, team, partial(lobby.step_team, pane), help=advice),
            ]
        if hull := HULLS.get(entry.hull):
            step = None if pane is None else partial(lobby.step_hull, pane)
            items.append(Item("Hull", None, hull.name.capitalize(), step, help=hull.about))
            shield = max(hull.shield + entry.extra_shield, 1)
            advice = f"A {hull.name} has {hull.shield}. The host can give anyone more or less."
            give = partial(self._give_shield, host, entry, hull.shield) if host else None
            items.append(Item("Shield", None, str(shield), give, help=advice))
        if host and pane is None:
            advice = "They cannot come back to this seat, and nor can anyone at their screen."
            items.append(
                Item(
                    f"Remove {entry.name}",
                    partial(self._remove, host),
                    help=advice,
                    warning="Remove them? Choose again to confirm",
                )
            )
        return [*items, self.back_item()]

    def update(self, now: float) -> None:
        """Its rows come from the lobby, which must therefore go on."""
        super().update(now)
        if not self._lobby.is_always_on:
            self._lobby.update(now)

    def _type_name(self, pane: int) -> None:
        def take(name: str) -> None:
            self._lobby.choose(pane, name=name)

        advice, name = "The others see it beside your ship.", self._lobby.picks[pane].name
        self.shell.open(Typing(self.shell, "Your name", advice, name, LONGEST_NAME, take))

    def _give_shield(self, host: HostRoom, entry: Entry, usual: int, step: int) -> None:
        if (extra := entry.extra_shield + step) in EXTRA_SHIELDS and (
            step > 0 or usual + extra > 0
        ):
            host.give_shield(entry.name, extra)

    def _remove(self, host: HostRoom) -> None:
        host.remove(self.title)
        self.back()
