"""The pause menu."""

from typing import Any, Protocol

from engine.input.events import Event, PadLost, PointerDown, Press
from game.common.contract import AnyGame
from game.common.plan import Plan
from game.common.runs.run import Run
from game.shell.menu import Item, Menu
from game.shell.overlays import pause_corner
from game.shell.page import Shell
from game.shell.pages.guide import Guide
from game.shell.pages.options import OptionsMenu
from game.shell.pages.records import Listing

PAUSE = ("key:Escape", "pad:start")
RESTART = ("key:R", "pad:back")  # when held
STRAIGHT_AWAY = 0.6  # seconds in which a second Esc abandons a round


def asks_for_the_menu(shell: Shell, event: Event) -> bool:
    if isinstance(event, PointerDown):
        return pause_corner(shell.screen).holds(shell.units(event.at))
    return isinstance(event, Press) and event.control in PAUSE


class InPlay(Protocol):
    """What the pause menu needs of the page under it."""

    game: AnyGame
    run: Run[Any]

    def restart(self) -> None: ...

    def watch(self) -> None: ...

    def return_to_setup(self) -> None: ...


class Pause(Menu):
    width = 400

    def __init__(self, shell: Shell, playing: InPlay, pressed: float) -> None:
        """`pressed` is when a key opened it, if one did."""
        super().__init__(shell)
        self.title = "The game is over" if playing.run.result else "Paused"
        self._pressed = pressed
        self._playing = playing

    def items(self) -> list[Item]:
        shell, run = self.shell, self._playing.run
        kept = (
            "Its replay is kept." if run.result else "Continue will bring you back to this moment."
        )
        if self._playing.game.setup.series:
            kept = "Continue keeps the match, and starts a fresh round."
        key = shell.player.prompts.label(RESTART)
        restart = Item(
            "Restart",
            self._restart,
            help=f"The same game again. In play, hold {key}.",
            warning="" if run.result else "Restart? Choose again to confirm",
        )
        give_up = Item(
            "Give up",
            self._give_up,
            help="Ends the run, with the score that it has.",
            warning="Give up? Choose again to confirm",
        )
        abandon = Item(
            "Abandon the round",
            self._playing.return_to_setup,
            help="Back to the setup. So does Esc, pressed twice.",
        )
        return [
            Item("Back to the result" if run.result else "Resume", self.back),
            *([Item("What you have", self._open_inventory)] if run.inventory else []),
            *([give_up] * (not run.result and run.progress > 0) if run.has_stakes else [restart]),
            *([Item("Watch replay", self._playing.watch)] if run.result else []),
            *([abandon] if self._playing.game.setup.series and not run.result else []),
            Item("How to play", self._open_guide),
            Item("Options", lambda: shell.open(OptionsMenu(shell))),
            Item(
                "Leave",
                shell.go_home,
                help=kept if run.progress else "There is nothing to keep yet.",
            ),
        ]

    def name_owner(self, event: Event) -> None:
        if isinstance(event, PadLost) and (owner := self._playing.run.pad_owners().get(event.pad)):
            self.title = f"{owner}’s pad is unplugged"

    def handle(self, event: Event, now: float) -> None:
        self.name_owner(event)
        is_second_escape = event == Press(PAUSE[0]) and now < self._pressed + STRAIGHT_AWAY
        if self._playing.game.setup.series and is_second_escape:
            self._playing.return_to_setup()
        else:
            super().handle(event, now)

    def plan(self) -> Plan | None:
        return self._playing.run.plan()

    def _open_guide(self) -> None:
        """By the options that are in play, which a dropped level may have changed."""
        game = self._playing.game
        options = game.setup.request(self._playing.run.replay().options).options
        self.shell.open(Guide(self.shell, game, options))

    def _open_inventory(self) -> None:
        items = (Item(name, help=about) for name, about in self._playing.run.inventory)
        self.shell.open(Listing(self.shell, "What you have", items))

    def _give_up(self) -> None:
        self._playing.run.give_up()
        self.back()

    def _restart(self) -> None:
        self._playing.restart()
        self.back()
