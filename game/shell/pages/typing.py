"""A line of text, typed on the keyboard or picked out with a pad or a pointer."""

from collections.abc import Callable

from engine.frame import Frame
from engine.hud.canvas import Canvas
from engine.input.events import Event, PointerDown, Typed
from engine.rect import Rect, Size
from game.common import actions, widgets
from game.common.widgets import HEADING, LARGE, NEON, NIGHT, QUIET, RULE, SMALL, TEXT, Hint
from game.shell import menu, menu_look
from game.shell.page import RepeatingPage, Shell

SHIFT, SPACE, DELETE, DONE = "Shift", "Space", "Delete", "Done"
ROWS = (
    *map(tuple, ("1234567890.", "qwertyuiop:", "asdfghjkl-/", "zxcvbnm_@[]")),
    (SHIFT, SPACE, DELETE, DONE),
)
SHORTCUTS = {"key:Backspace": DELETE, "pad:x": DELETE, "pad:y": SPACE, "pad:start": DONE}
SHORTCUTS |= {"key:Return": DONE, "key:Keypad Enter": DONE}
STEPS = {
    control: step
    for controls, step in zip(
        (actions.UP, actions.DOWN, actions.LEFT, actions.RIGHT),
        ((-1, 0), (1, 0), (0, -1), (0, 1)),
        strict=True,
    )
    for control in controls
    if control.startswith("pad:")
}
SHEET = (684, 476)


class Typing(RepeatingPage):
    def __init__(
        self,
        shell: Shell,
        title: str,
        advice: str,
        text: str,
        longest: int,
        take: Callable[[str], object],
    ) -> None:
        super().__init__(shell)
        self.title, self.text = title, text[:longest]
        self._advice, self._longest, self._take = advice, longest, take
        self._at, self._is_shifted = (1, 0), False

    def takes_digits(self) -> bool:
        return True

    def repeats(self, control: str) -> bool:
        return control in STEPS or SHORTCUTS.get(control) == DELETE

    def handle(self, event: Event, now: float) -> None:
        super().handle(event, now)
        match event:
            case Typed(text):
                self._add(text)
            case PointerDown(_, at):
                sheet, point = _sheet_on(self.shell.screen), self.shell.units(at)
                for row, keys in enumerate(ROWS):
                    for column, key in enumerate(keys):
                        if _area_of(sheet, row, column).holds(point):
                            self._use(key)

    def frame(self, now: float, size: Size) -> Frame:
        shell, is_pad = self.shell, self.shell.player.prompts.device == "pad"
        keys: tuple[Hint, ...] = (
            (("Enter",), "done"),
            (("Ctrl", "V"), "paste"),
            (("Esc",), "back"),
        )
        if is_pad:
            keys = ((("A",), "type"), (("X",), "delete"), (("Start",), "done"), (("B",), "back"))
        shell.hud.show(_paint, shell.screen, self.title, self._advice, self.text, keys)
        shell.hud.show(_paint_keys, shell.screen, self._at if is_pad else None, self._is_shifted)
        frame = shell.backdrop(now, size)
        frame.takes_text = True
        return frame

    def press(self, control: str, now: float) -> None:
        row, column = self._at
        if control in STEPS:
            down, right = STEPS[control]
            to = (row + down) % len(ROWS)
            across = int((column + 0.5) * len(ROWS[to]) / len(ROWS[row]))
            self._at = to, (across + right) % len(ROWS[to])
            self.shell.play("move")
        elif control in SHORTCUTS or control == "pad:a":
            self._use(SHORTCUTS.get(control, ROWS[row][column]))
        elif control in menu.BACK:
            self.shell.play("back")
            self.shell.close()

    def _use(self, key: str) -> None:
        self.shell.play("choose" if key == DONE else "move")
        if key == DONE:
            self.shell.close()
            self._take(self.text.strip())
        elif key == DELETE:
            self.text = self.text[:-1]
        elif key != SHIFT:
            self._add(" " if key == SPACE else key.upper() if self._is_shifted else key)
        self._is_shifted = key == SHIFT and not self._is_shifted

    def _add(self, text: str) -> None:
        self.text = (self.text + "".join(filter(str.isprintable, text[: self._longest])))[
            : self._longest
        ]


def _sheet_on(screen: Rect) -> Rect:
    return Rect.around(screen.centre, *SHEET)


def _area_of(sheet: Rect, row: int, column: int) -> Rect:
    width = (sheet.width - 72) / len(ROWS[row])
    return Rect(sheet.left + 36 + column * width, sheet.top + 178 + row * 48, width, 48)


def _paint(
    canvas: Canvas, screen: Rect, title: str, advice: str, text: str, keys: tuple[Hint, ...]
) -> None:
    menu_look.paint_sheet(canvas, screen, sheet := _sheet_on(screen), title)
    field = Rect(sheet.left + 38, sheet.top + 76, sheet.width - 76, 54)
    canvas.box(field, NIGHT, radius=8)
    canvas.box(field, NEON, radius=8, outline=1.4)
    while len(text) > 1 and canvas.width_of(text, HEADING) > field.width - 40:
        text = f"…{text[2:]}"
    end = canvas.text(text, (field.left + 16, field.centre[1]), HEADING, TEXT)
    canvas.box(Rect(end + 2, field.top + 12, 2, 30), NEON)
    canvas.text(advice, (field.left, field.bottom + 22), SMALL, QUIET)
    widgets.hints(canvas, keys, (field.left, sheet.bottom - 30))


def _paint_keys(canvas: Canvas, screen: Rect, at: tuple[int, int] | None, is_shifted: bool) -> None:
    for row, keys in enumerate(ROWS):
        for column, key in enumerate(keys):
            area, is_lit = _area_of(_sheet_on(screen), row, column).grown(-3), (row, column) == at
            canvas.box(area, NEON.faded(0.35) if is_lit else RULE.faded(0.35), radius=7)
            if is_lit or (key == SHIFT and is_shifted):
                canvas.box(area, NEON, radius=7, outline=1.6)
            label = key.upper() if is_shifted and len(key) == 1 else key
            canvas.text(label, area.centre, LARGE, TEXT, align=0.5)
