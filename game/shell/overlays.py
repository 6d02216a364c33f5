"""What the shell draws over a game."""

from engine.hud.canvas import Canvas
from engine.rect import Rect
from game.common.palette import NEON, NIGHT, QUIET, RULE, TEXT
from game.common.widgets import BODY, HEADING, SMALL, button, hints, plate


def question_area(screen: Rect) -> Rect:
    return Rect.around((screen.centre[0], screen.height * 0.38), 500, 196)


def question_buttons(screen: Rect) -> tuple[Rect, Rect]:
    """Quit, and keep playing."""
    area = question_area(screen)
    top = area.bottom - 74
    return Rect(area.left + 28, top, 190, 48), Rect(area.right - 264, top, 236, 48)


def close_button(screen: Rect) -> Rect:
    return Rect(screen.right - 54, 12, 40, 40)


def paint_question(canvas: Canvas, screen: Rect, quit_key: str, stay_key: str) -> None:
    area = question_area(screen)
    canvas.box(screen, NIGHT.faded(0.72))
    canvas.box(area, NIGHT, radius=14)
    plate(canvas, area, NEON, radius=14)
    middle = area.centre[0]
    canvas.text("Quit Maze Wars?", (middle, area.top + 44), HEADING, TEXT, align=0.5)
    canvas.text("This game will not be kept.", (middle, area.top + 84), BODY, QUIET, align=0.5)
    quit_button, stay_button = question_buttons(screen)
    button(canvas, quit_button, "Quit", quit_key, NEON)
    button(canvas, stay_button, "Keep playing", stay_key, QUIET)


def paint_quit_hint(canvas: Canvas, screen: Rect, key: str) -> None:
    hints(canvas, [((key,), "quit")], (screen.right - 16, 30), align=1)


def paint_close_button(canvas: Canvas, screen: Rect) -> None:
    area = close_button(screen)
    plate(canvas, area, RULE, radius=20)
    cross = area.grown(-14)
    canvas.line((cross.left, cross.top), (cross.right, cross.bottom), 2, TEXT)
    canvas.line((cross.left, cross.bottom), (cross.right, cross.top), 2, TEXT)


def paint_notice(canvas: Canvas, screen: Rect, text: str) -> None:
    area = Rect.around((screen.centre[0], 200), canvas.width_of(text, SMALL) + 32, 30)
    plate(canvas, area, RULE, radius=15)
    canvas.text(text, area.centre, SMALL, TEXT, align=0.5)
