"""The order in which a view's models are drawn."""

from collections.abc import Callable

from engine.scene.model import Material

SOLID, BACKDROP, SEE_THROUGH, LIGHT, STROKES = range(5)
Draw = Callable[[], None]
Draws = tuple[tuple[int, Draw], ...]  # each with its pass


def pass_of(material: Material) -> int:
    if material.backdrop or material.sky:
        return BACKDROP
    return SEE_THROUGH if material.see_through else LIGHT if material.light else SOLID
