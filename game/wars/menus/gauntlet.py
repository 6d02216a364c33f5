"""The gauntlet's page: a hull, a tier, and the way to its school and its collection."""

from functools import partial

from game.common.contract import AnyGame, Request
from game.common.plan import Plan
from game.common.progress import Progress
from game.common.seeds import random_seed
from game.shell.attract import AttractMenu
from game.shell.menu import Item, neighbour
from game.shell.page import Shell
from game.shell.pages.continuing import resume
from game.shell.pages.playing import Playing
from game.shell.saved_games import summary
from game.wars.gauntlet import feats, school
from game.wars.gauntlet.sectors import TIERS
from game.wars.menus.collection import CollectionPage
from game.wars.rules.hulls import FLOWN, USUAL_HULL
from game.wars.rules.options import options_from


def is_new(progress: Progress) -> bool:
    """To the gauntlet and to its school."""
    return {feats.SCHOOLED, feats.BEGUN}.isdisjoint(progress.found)


def school_item(shell: Shell, game: AnyGame) -> Item:
    request = Request(options_from(gauntlet=True, is_school=True))
    return Item(
        school.TITLE,
        lambda: shell.open(Playing.of(shell, game, request)),
        help="Five short lessons in how to fight.",
    )


class GauntletPage(AttractMenu):
    title = "The gauntlet"
    freezes_after = 0.0
    width = 460

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        super().__init__(shell, game)
        self.uncovered()
        self._hull, self._tier = USUAL_HULL, feats.highest_tier(self._progress.found)

    def uncovered(self) -> None:
        super().uncovered()
        self._progress = self.shell.store.progress()
        saves = ((s, s.save.replay.options) for s in self.shell.store.saves.of(self.game.name))
        runs = (
            s for s, o in saves if o.get("gauntlet") and not (o.get("day") or o.get("is_school"))
        )
        self._saved = next(runs, None)
        self.selected = 0

    def items(self) -> list[Item]:
        found, to_school = self._progress.found, school_item(self.shell, self.game)
        can_fly, is_open = feats.can_fly(self._hull, found), self._tier <= feats.highest_tier(found)
        hull_help = "What you fly." if can_fly else f"To open it: {feats.FEATS[self._hull].words}."
        tier_help = (
            "Each adds a hardship." if is_open else f"To open it, win on tier {self._tier - 1}."
        )
        start = Item(
            "Skip school, and start a run" if is_new(self._progress) else "Start a run",
            self._start,
            help="It takes about 25 minutes, and is saved as you go.",
        )
        if not (can_fly and is_open):
            start = Item("Start a run", help=tier_help if can_fly else hull_help, is_dim=True)
        first = [to_school] * is_new(self._progress)
        if saved := self._saved:
            first = [
                Item(
                    "Continue",
                    partial(resume, self.shell, saved),
                    help=f"{summary(self.game, saved)}.",
                )
            ]
        return [
            *first,
            start,
            Item(
                "Hull",
                None,
                self._hull.capitalize() + ": locked" * (not can_fly),
                self._change_hull,
                help=hull_help,
                clashes=not can_fly,
            ),
            Item(
                "Tier",
                None,
                str(self._tier) + ": locked" * (not is_open),
                self._change_tier,
                help=tier_help,
                clashes=not is_open,
            ),
            *[to_school] * (to_school not in first),
            Item(
                "Collection",
                lambda: self.shell.open(CollectionPage(self.shell)),
                help="All that you have met, and your best on each tier.",
            ),
            self.back_item(),
        ]

    def plan(self) -> Plan | None:
        return self.plan_of(self._request(0))

    def _request(self, seed: int) -> Request[object]:
        return Request(options_from(gauntlet=True, tier=self._tier, hull=self._hull), seed)

    def _change_hull(self, step: int) -> None:
        self._hull = neighbour(FLOWN, self._hull, step)

    def _change_tier(self, step: int) -> None:
        self._tier = neighbour(list(TIERS), self._tier, step)

    def _start(self) -> None:
        self.shell.open(Playing.of(self.shell, self.game, self._request(random_seed())))
