from dataclasses import dataclass

from engine.scene.mesh import Pen


@dataclass(frozen=True)
class Cage:
    """The twelve edges of a cube, in its instance's colour, for a camera with perspective.

    It is traced in one quad, whose pixels are far fewer than those of twelve strokes. That quad
    stands at its centre, so a cage that is sunk in a solid is cut along that plane.
    """

    width: float
    pen: Pen  # only its radius, glow and heat count
