"""The rows that Maze Wars has on the title."""

from functools import partial

from game.common.contract import Choice
from game.common.progress import Progress
from game.common.seeds import today
from game.net.handshake import PROTOCOL, Join
from game.shell.menu import Item
from game.shell.page import Page, Shell
from game.shell.pages.setup import Menus, SetupPage
from game.wars.gauntlet.feats import highest_tier
from game.wars.menus.gauntlet import GauntletPage, is_new, school_item
from game.wars.menus.setups import TACTICS_ALONE, TOGETHER
from game.wars.menus.today import TodayPage, streak_text
from game.wars.menus.tour import TourPage, stars_text


class WarsMenus(Menus):
    def choices(self) -> list[Choice]:
        return [*TOGETHER.choices, *TACTICS_ALONE.choices, *super().choices()]

    def featured(self, shell: Shell, progress: Progress) -> list[Item]:
        return [
            Item(
                "The gauntlet",
                lambda: shell.open(GauntletPage(shell, self.game)),
                "start here" if is_new(progress) else f"tier {highest_tier(progress.found)}",
                help="Twelve stages on one shield. No two runs are alike.",
            ),
            Item(
                "Today’s game",
                lambda: shell.open(TodayPage(shell, self.game)),
                streak_text(progress.streak(today())),
                help="The same run for everyone, and one attempt counts.",
            ),
        ]

    def alone(self, shell: Shell, progress: Progress) -> list[Item]:
        def tactics() -> None:
            page = SetupPage(shell, self.game, TACTICS_ALONE)
            page.title = "Tactics"
            shell.open(page)

        stars = stars_text(progress)
        return [
            school_item(shell, self.game),
            Item(
                "The tour",
                lambda: shell.open(TourPage(shell, self.game)),
                help="Twelve challenges that teach the race" + (f": {stars}." if stars else "."),
            ),
            Item(
                "Tactics", tactics, help="One fight, with the gauntlet’s moves and your own rules."
            ),
        ]

    def together(self, shell: Shell) -> list[Item]:
        # These pages load the network's code when they open, which keeps it off the start.
        def lobby(is_open: bool) -> Page:
            from game.wars.menus.hosting import HostPage

            return HostPage(shell, self.game, is_open)

        def join() -> None:
            from game.wars.menus.joining import JoinPage

            shell.open(JoinPage(shell, self.game, Join(PROTOCOL)))

        return [
            Item(
                "With friends",
                lambda: shell.open(lobby(is_open=False)),
                help="Two to four people at this screen.",
                shortcut="pad:start",
            ),
            Item(
                "Host",
                partial(shell.try_to_open, partial(lobby, is_open=True)),
                help="Friends join from their own machines.",
            ),
            Item("Join", join, help="A game that a friend is hosting."),
        ]
