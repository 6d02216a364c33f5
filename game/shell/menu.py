"""The one widget that most pages are: a list, worked by keys, pad or mouse."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event, PointerDown, PointerMove, Scroll
from engine.rect import Point, Size
from game.common import widgets
from game.common.actions import DOWN, LEFT, RIGHT, UP
from game.common.plan import Plan
from game.shell import menu_look, plan_look
from game.shell.menu_look import MenuLayout, Row
from game.shell.page import RepeatingPage, Shell

Value = TypeVar("Value")

CHOOSE = ("key:Return", "key:Keypad Enter", "key:Space", "pad:a")
BACK = ("key:Escape", "pad:b", "pad:start")


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None  # by -1 or 1
    share: float | None = None  # shown as a bar
    help: str = ""
    clashes: bool = False
    repeats: bool = True  # whether a held key goes on adjusting it
    shortcut: str = ""  # a control that chooses it from any row
    stars: tuple[bool, ...] = ()  # shown in place of a value
    is_dim: bool = False
    game: str = ""  # whose picture goes behind it, where that depends on the row
    warning: str = ""  # if it must be chosen twice, this takes its label's place after the first

    def row(self, chosen_once: str | None) -> Row:
        key = self.shortcut.removeprefix("key:") if self.shortcut.startswith("key:") else ""
        return Row(
            self.warning if self.label == chosen_once else self.label,
            self.value,
            self.adjust is not None,
            self.share,
            self.clashes,
            key,
            self.stars,
            self.is_dim,
        )


def neighbour(values: Sequence[Value], current: Value, step: int) -> Value:
    """The next or last value, going round at the ends."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


class Menu(RepeatingPage):
    title = ""
    width = menu_look.WIDTH
    headroom = 0  # above its panel
    paint_rows = staticmethod(menu_look.paint_rows)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.selected = 0
        self._first_shown = 0
        self._chosen_once: str | None = None  # the label of an item that is showing its warning

    def items(self) -> list[Item]:
        raise NotImplementedError

    def back(self) -> None:
        self.shell.close()

    def back_item(self) -> Item:
        return Item("Back", self.back)

    def layout(self, count: int) -> MenuLayout:
        screen = self.shell.screen
        below = screen._replace(top=self.headroom, height=screen.height - self.headroom)
        layout = menu_look.centred(below, count, self.width)
        return plan_look.making_room(self.shell.screen, layout) if self.plan() else layout

    @contextmanager
    def keeping_its_row(self) -> Iterator[None]:
        """While rows come and go. If its own goes, it takes the first, and never a neighbour."""
        label = self._item().label
        count = len(self.items())
        yield
        labels = [item.label for item in self.items()]
        if len(labels) != count:
            self.selected = labels.index(label) if label in labels else 0

    def plan(self) -> Plan | None:
        """What to show beside the list."""
        return None

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        hud.show(menu_look.paint_panel, self.shell.screen, layout, self.title)
        if plan := self.plan():
            hud.show(plan_look.paint_plan, self.shell.screen, layout, plan)

    def repeats(self, control: str) -> bool:
        return control in UP + DOWN + (LEFT + RIGHT if self._item().repeats else ())

    def handle(self, event: Event, now: float) -> None:
        super().handle(event, now)
        match event:
            case Scroll(steps):
                self._select(min(max(self.selected + steps, 0), len(self.items()) - 1))
            case PointerMove(_, at):
                self._point_at(self.shell.units(at))
            case PointerDown(_, at):
                self._click(self.shell.units(at))

    def frame(self, now: float, size: Size) -> Frame:
        items, hud = self.items(), self.shell.hud
        layout = self._scrolled_layout(len(items))
        self.paint_behind(hud, layout)
        first, item = self._first_shown, items[self.selected]
        rows = tuple(each.row(self._chosen_once) for each in items[first : first + layout.rows])
        more = first > 0, first + layout.rows < len(items)
        hud.show(self.paint_rows, layout, rows, self.selected - first, more)
        hud.show(menu_look.paint_foot, layout, item.help, self.hints(item))
        return self.shell.backdrop(now, size)

    def hints(self, item: Item) -> tuple[widgets.Hint, ...]:
        label = self.shell.player.prompts.label
        change = (((label(LEFT), label(RIGHT)), "change"),) if item.adjust else ()
        choose = (((label(CHOOSE),), "choose"),) if item.choose else ()
        return (((label(UP), label(DOWN)), "move"), *change, *choose, ((label(BACK),), "back"))

    def _scrolled_layout(self, count: int) -> MenuLayout:
        layout, self.selected = self.layout(count), min(self.selected, count - 1)
        first = min(self._first_shown, self.selected, count - layout.rows)
        self._first_shown = max(first, self.selected - layout.rows + 1)
        return layout

    def _item(self) -> Item:
        items = self.items()
        return items[min(self.selected, len(items) - 1)]

    def press(self, control: str, now: float) -> None:
        items, item = self.items(), self._item()
        shortcuts = [item.shortcut for item in items]
        if control in shortcuts:
            self.selected = shortcuts.index(control)
            self._choose(items[self.selected])
        elif control in UP + DOWN:
            self._step(1 if control in DOWN else -1)
        elif control in LEFT + RIGHT:
            self._adjust(item, 1 if control in RIGHT else -1)
        elif control in CHOOSE:
            self._choose(item)
        elif control in BACK:
            self.shell.play("back")
            self.back()

    def _step(self, rows: int) -> None:
        self._select((self.selected + rows) % len(self.items()))

    def _select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self._chosen_once = None
            self.shell.play("move")

    def _adjust(self, item: Item, step: int) -> None:
        if item.adjust:
            self.shell.play("move")
            item.adjust(step)

    def _choose(self, item: Item) -> None:
        is_first = item.warning and item.label != self._chosen_once
        self._chosen_once = item.label if is_first else None
        if item.choose:
            self.shell.play("choose")
            if not is_first:
                item.choose()
        else:
            self._adjust(item, 1)

    def _point_at(self, point: Point) -> int | None:
        """Selects the row under the pointer, and returns its place among those shown."""
        layout = self._scrolled_layout(len(self.items()))
        for row in range(layout.rows):
            if layout.row(row).holds(point):
                self._select(self._first_shown + row)
                return row
        return None

    def _click(self, point: Point) -> None:
        items = self.items()
        layout = self._scrolled_layout(len(items))
        if (row := self._point_at(point)) is not None:
            item, value = items[self.selected], layout.value(row)
            if item.adjust and value.grown(12).holds(point):
                self._adjust(item, 1 if point[0] > value.centre[0] else -1)
            else:
                self._choose(item)
        for edge, step in ((-1, -layout.rows), (layout.rows, layout.rows)):
            if layout.rows < len(items) and layout.row(edge).holds(point):
                self._select(min(max(self.selected + step, 0), len(items) - 1))
