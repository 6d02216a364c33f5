"""How to play: the game's own picture, on a sheet."""

from engine.hud.hud import Hud
from engine.rect import Rect
from game.common.actions import Actions
from game.common.contract import AnyGame
from game.common.widgets import Hint
from game.shell import menu_look
from game.shell.menu import Item, Menu
from game.shell.menu_look import ROW_HEIGHT, MenuLayout
from game.shell.page import Shell


class Guide(Menu):
    def __init__(self, shell: Shell, game: AnyGame, options: object) -> None:
        super().__init__(shell)
        self._game, self._options = game, options

    def items(self) -> list[Item]:
        return [self.back_item()]

    def hints(self, item: Item) -> tuple[Hint, ...]:
        return ()

    def layout(self, count: int) -> MenuLayout:
        sheet = self._sheet()
        return MenuLayout(Rect(sheet.right - 116, sheet.top + 19, 96, ROW_HEIGHT), 1)

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        game, player, sheet = self._game, self.shell.player, self._sheet()
        hud.show(menu_look.paint_sheet, self.shell.screen, sheet, f"How to play {game.title}")
        keys = Actions(player, game.name, game.bindings).labels()
        area = Rect(sheet.left + 20, sheet.top + 72, sheet.width - 40, sheet.height - 84)
        hud.show(game.paint_guide, area, keys, self._options)

    def _sheet(self) -> Rect:
        return Rect.around(self.shell.screen.centre, 876, 470)
