"""The pattern of each kind of danger, on the floor and the chart. A square runs from -1 to 1."""

from game.wars.client.drawing import Drawing, closed, level, ring, upright
from game.wars.rules.terms import Cause

PATTERNS: dict[Cause, Drawing] = {
    Cause.BOLT: (((-0.6, -0.6), (0.6, 0.6)), ((-0.6, 0.6), (0.6, -0.6))),
    Cause.RAM: (closed(ring((0, 0), 0.8, 4)),),
    Cause.BEAM: (*level(0, reach=1), *upright(-1, 1, 0)),
    Cause.SHELL: (closed(ring((0, 0), 0.7, 10)), closed(ring((0, 0), 0.15, 4))),
    Cause.DRUM: tuple(((x / 3, y / 3), (x, y)) for x, y in ring((0, 0), 0.85, 8)),
    Cause.VENT: (*level(-0.5, 0.5, reach=0.8), *upright(-0.8, 0.8, -0.5, 0.5)),
    Cause.EDGE: (((-1, 0), (0, 1)), ((-1, -1), (1, 1)), ((0, -1), (1, 0))),
    Cause.ARRIVAL: (closed(ring((0, 0), 0.85, 3, 90)), closed(ring((0, 0), 0.85, 3, 270))),
}
