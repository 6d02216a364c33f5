"""The tour: picks a challenge."""

from functools import partial

from game.common.contract import AnyGame, Challenge, Request
from game.common.plan import Plan
from game.common.progress import Progress
from game.common.seeds import random_seed
from game.shell.attract import AttractMenu
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.playing import Playing


class TourPage(AttractMenu):
    freezes_after, width = 0.0, 500

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        super().__init__(shell, game)
        self.uncovered()
        unwon = (
            c
            for c in game.tour
            if self._progress.is_open(c.number) and not self._progress.stars_of(c.number)[0]
        )
        self.selected = next(unwon, game.tour[-1]).number - 1

    def uncovered(self) -> None:
        super().uncovered()
        self._progress = self.shell.store.progress()
        self._planned: tuple[Challenge, Plan] | None = None
        self.title = f"The tour: {stars_text(self.game, self._progress)}".removesuffix(": ")

    def items(self) -> list[Item]:
        return [*map(self._item_for, self.game.tour), self.back_item()]

    def plan(self) -> Plan:
        challenge = self.game.tour[min(self.selected, len(self.game.tour) - 1)]
        if not self._planned or self._planned[0] is not challenge:
            assert self.game.setup.plan_of
            request = Request(challenge.options)
            self._planned = challenge, self.game.setup.plan_of(request, self.shell.store)
            self.show_demo(request)
        return self._planned[1]

    def _item_for(self, challenge: Challenge) -> Item:
        label, stars = (
            f"{challenge.number}.  {challenge.title}",
            self._progress.stars_of(challenge.number),
        )
        if not self._progress.is_open(challenge.number):
            return Item(label, None, "locked", help="Win either of the two before it.", is_dim=True)
        return Item(label, partial(self._start, challenge), help=challenge.idea, stars=stars)

    def _start(self, challenge: Challenge) -> None:
        request = Request(challenge.options, random_seed())
        self.shell.open(
            Playing(self.shell, self.game, self.game.start(request, self.shell.player), request)
        )


def stars_text(game: AnyGame, progress: Progress) -> str:
    earned = sum(sum(progress.stars_of(challenge.number)) for challenge in game.tour)
    return f"{earned} of {3 * len(game.tour)} stars" * bool(earned)
