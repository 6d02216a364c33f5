"""A question that must be answered before something is done that cannot be undone."""

from collections.abc import Callable

from game.shell.menu import Item, Menu
from game.shell.page import Shell


class Asking(Menu):
    """It opens on its no, so that a stray key or two does nothing."""

    width = 560

    def __init__(
        self, shell: Shell, question: str, no: str, yes: str, then: Callable[[], object], cost: str
    ) -> None:
        super().__init__(shell)
        self.title, self._then = question, then
        self._items = [Item(no, self.back, help=cost), Item(yes, self._agree, help=cost)]

    def items(self) -> list[Item]:
        return self._items

    def _agree(self) -> None:
        self.shell.close()
        self._then()
