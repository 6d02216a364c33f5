"""A menu whose lines each hold several items."""

from itertools import chain

from game.common.actions import LEFT, RIGHT
from game.common.widgets import Hint
from game.shell.menu import Item, Menu


class Grid(Menu):
    def lines(self) -> list[list[Item]]:
        raise NotImplementedError

    def items(self) -> list[Item]:
        return list(chain(*self.lines()))

    def hints(self, item: Item) -> tuple[Hint, ...]:
        (upright, verb), *rest = super().hints(item)
        label = self.shell.player.prompts.label
        return (((*upright, label(LEFT), label(RIGHT)), verb), *rest)

    def _step(self, rows: int) -> None:
        """To the same place in the next line, or its last. Up from the top is the very last."""
        places = [(y, x) for y, line in enumerate(self.lines()) for x in range(len(line))]
        y, x = places[self.selected]
        to, x = (y + rows) % (places[-1][0] + 1), x if y + rows >= 0 else len(places)
        self._select(places.index(max(place for place in places if place <= (to, x))))

    def _adjust(self, item: Item, step: int) -> None:
        rows = [y for y, line in enumerate(self.lines()) for _ in line]
        if rows[(self.selected + step) % len(rows)] == rows[self.selected]:
            self._select(self.selected + step)
