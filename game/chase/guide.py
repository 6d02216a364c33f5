"""How to play, on one illustrated screen."""

import math
from collections.abc import Sequence

from engine.hud.canvas import Canvas
from engine.input.prompts import UNBOUND
from engine.rect import Point, Rect
from game.chase import colours
from game.chase.state import BLUE, CAT, RED
from game.chase.view.figures import paint_exit, paint_runner
from game.common.guide import paint_cards

SQUARE = 24


def paint_guide(canvas: Canvas, area: Rect, keys: tuple[str, ...], _: object) -> None:
    cards = (
        (
            "First to the cheese",
            _paint_race,
            "Get there before the cat gets you. Ten wins take the match. In paranoia the exit"
            " opens when one mouse is eaten, so wait near it in separate dead ends.",
        ),
        (
            "Paint is not wall",
            _paint_trail,
            "Some mazes hide their walls. You leave a white trail, or a grey one while you hold"
            " mark. Once past the cat, mark to bury your trail from your rival.",
        ),
        (
            "The cat has a nose",
            _paint_loop,
            "It follows your scent, whatever the paint, so lead it round a loop. Experts choose a"
            " hidden maze and paranoia, with both speeds at 4.",
        ),
    )
    paint_cards(canvas, area, cards, colours.ROUTE, _hints(keys))


def _hints(keys: tuple[str, ...]) -> Sequence[tuple[tuple[str, ...], str]]:
    """`keys` is by binding: arrows, WASD and then the pad, of which only one kind has labels."""
    if keys[-1] != UNBOUND:
        return (("Stick",), "run"), ((keys[-1],), "mark")
    return [
        hint
        for up, right, down, left, stop, mark in (keys[:6], keys[6:12])
        for hint in (((up, left, down, right), "run"), ((stop,), "stop"), ((mark,), "mark"))
    ]


def _paint_squares(canvas: Canvas, centre: Point, rows: str) -> dict[str, Point]:
    """Returns where each letter is. A small one stands on grey."""
    canvas.box(Rect.around(centre, 9 * SQUARE, 5 * SQUARE), colours.GREY, radius=8)
    places = {}
    for y, row in enumerate(rows.split()):
        for x, letter in enumerate(row):
            places[letter.upper()] = at = (
                centre[0] + (x - 4) * SQUARE,
                centre[1] + (y - 2) * SQUARE,
            )
            if letter != "#" and not letter.islower():
                canvas.box(Rect.around(at, SQUARE, SQUARE), colours.WHITE)
    return places


def _paint_race(canvas: Canvas, centre: Point) -> None:
    at = _paint_squares(canvas, centre, "######### #..R..#.# #.###...E #..B..#.# #########")
    paint_exit(canvas, at["E"], 26, False, 1)
    for seat, letter in ((RED, "R"), (BLUE, "B")):
        paint_runner(canvas, seat, at[letter], 28, math.pi / 2, 1, 1)


def _paint_trail(canvas: Canvas, centre: Point) -> None:
    at = _paint_squares(canvas, centre, "######### #...##r## ###.##### #B..##### #########")
    paint_runner(canvas, RED, at["R"], 28, math.pi / 2, 1, 1)
    paint_runner(canvas, BLUE, at["B"], 28, -math.pi / 2, 1, 1)


def _paint_loop(canvas: Canvas, centre: Point) -> None:
    at = _paint_squares(canvas, centre, "######### #.C.....# #.#####.. #....R..# #########")
    paint_runner(canvas, RED, at["R"], 28, math.pi / 2, 1, 1)
    paint_runner(canvas, CAT, at["C"], 28, -math.pi / 2, 1, 1)
