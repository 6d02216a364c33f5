"""The layout that every game's how-to-play screen has."""

from collections.abc import Callable, Sequence

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.widgets import BODY, LARGE, RULE, TEXT, Hint, hints, paragraph, plate

GuideCard = tuple[str, Callable[[Canvas, Point], None], str]  # a heading, a picture and words


def paint_cards(
    canvas: Canvas, area: Rect, cards: Sequence[GuideCard], colour: Colour, keys: Sequence[Hint]
) -> None:
    width = (area.width - 32) / 3
    for index, (heading, illustrate, words) in enumerate(cards):
        card = Rect(area.left + index * (width + 16), area.top, width, area.height - 44)
        plate(canvas, card, RULE)
        illustrate(canvas, (card.centre[0], card.top + 78))
        canvas.text(heading, (card.left + 18, card.top + 166), LARGE, colour)
        paragraph(canvas, words, Rect(card.left + 18, card.top + 186, width - 34, 0), BODY, TEXT)
    hints(canvas, keys, (area.centre[0], area.bottom - 16), align=0.5)
