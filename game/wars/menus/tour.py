"""The tour: picks a challenge."""

from functools import partial

from game.common.contract import AnyGame, Request
from game.common.plan import Plan
from game.common.progress import Progress
from game.common.seeds import random_seed
from game.shell.attract import AttractMenu
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.playing import Playing
from game.wars.tour import STAGES, Stage

NUMBERS = range(1, len(STAGES) + 1)


class TourPage(AttractMenu):
    freezes_after = 0.0
    width = 500

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        super().__init__(shell, game)
        self.uncovered()
        progress = self._progress
        unwon = (n for n in NUMBERS if progress.is_open(n) and not progress.stars_of(n)[0])
        self.selected = next(unwon, NUMBERS[-1]) - 1

    def uncovered(self) -> None:
        super().uncovered()
        self._progress = self.shell.store.progress()
        self.title = ": ".join(filter(None, ("The tour", stars_text(self._progress))))

    def items(self) -> list[Item]:
        return [*map(self._item_for, NUMBERS, STAGES), self.back_item()]

    def plan(self) -> Plan | None:
        return self.plan_of(Request(STAGES[min(self.selected, len(STAGES) - 1)].options))

    def _item_for(self, number: int, stage: Stage) -> Item:
        label = f"{number}.  {stage.title}"
        if not self._progress.is_open(number):
            return Item(label, None, "locked", help="Win either of the two before it.", is_dim=True)
        stars = self._progress.stars_of(number)
        return Item(label, partial(self._start, stage), help=stage.idea, stars=stars)

    def _start(self, stage: Stage) -> None:
        self.shell.open(Playing.of(self.shell, self.game, Request(stage.options, random_seed())))


def stars_text(progress: Progress) -> str:
    earned = sum(sum(progress.stars_of(number)) for number in NUMBERS)
    return f"{earned} of {3 * len(STAGES)} stars" if earned else ""
